"""The batch runner: one function over many items, in this process, in several, or on any executor."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from kata_kunci.core.errors import OptionError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_BATCH_ITEMS = 128
_BATCH_CHARACTERS = 160_000
_CHARACTERS_A_FILE = 10_000
# A parcel is what a worker gets at once: enough batches to hide the cost of sending them.
_BATCHES_A_PARCEL = 4
# Enough parcels in flight that a slow one does not leave the other workers idle.
_PARCELS_A_WORKER = 4


def characters(document: Any) -> int:
    """How much text a document has, as far as can be told without reading it."""
    text = getattr(document, "text", document)
    return len(text) if isinstance(text, str) else _CHARACTERS_A_FILE if isinstance(text, os.PathLike) else 0


def batched(items: Iterable[Item], measure: Callable[[Item], int] = characters) -> Iterator[list[Item]]:
    """Lists of 128 items, or fewer where they are long."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += measure(item)
        if len(batch) >= _BATCH_ITEMS or total >= _BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def run_batches(
    work: Callable[[list[Item]], Iterable[Outcome]],
    items: Iterable[Item],
    *,
    measure: Callable[[Item], int] = characters,
    jobs: int = 1,
    executor: "Executor | None" = None,
) -> Iterator[Outcome]:
    """What `work` gives for each batch of `items`, as one stream: lazy, in order, and the same wherever it runs.

    With `jobs` above 1 it starts that many processes. An `executor` is used as it is and left open; `jobs` then says
    how many workers it has, if it has more than it shows.
    """
    if isinstance(jobs, bool) or not isinstance(jobs, int) or jobs < 1:
        raise OptionError(f"jobs must be a whole number of 1 or more, not {jobs!r}")
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    faults: list[Exception] = []
    batches = batched(_until_fault(items, faults), measure)

    def outcomes() -> Iterator[Outcome]:
        if jobs == 1 and executor is None:
            yield from chain.from_iterable(map(work, batches))
        else:
            yield from _on_workers(partial(_run_parcel, work), _parcels(batches), jobs, executor)
        if faults:
            raise faults[0]

    return outcomes()


def _until_fault(items: Iterable[Item], faults: list[Exception]) -> Iterator[Item]:
    """Hold back an error of the input, so that the outcomes of the items before it come out first."""
    try:
        yield from items
    except Exception as error:
        faults.append(error)


def _parcels(batches: Iterator[Item]) -> Iterator[list[Item]]:
    while parcel := list(islice(batches, _BATCHES_A_PARCEL)):
        yield parcel


def _run_parcel(work: Callable[[Item], Iterable[Outcome]], parcel: list[Item]) -> list[Outcome]:
    return [outcome for batch in parcel for outcome in work(batch)]


def _on_workers(
    function: Callable[[Item], list[Outcome]], parcels: Iterator[Item], jobs: int, executor: "Executor | None"
) -> Iterator[Outcome]:
    from kata_kunci.parallel import workers

    if executor is not None:
        count = max(jobs, getattr(executor, "_max_workers", None) or os.cpu_count() or 1)
        yield from _in_order(executor, count, workers.prepared_for(executor, function), parcels)
        return
    opening = list(islice(parcels, 2))
    parcels = chain(opening, parcels)
    if len(opening) < 2 or not workers.can_start_processes():
        yield from chain.from_iterable(map(function, parcels))
    else:
        with workers.pool_holding(function, jobs) as pool:
            yield from _in_order(pool, jobs, workers.call_held, parcels)


def _in_order(
    executor: "Executor", workers: int, function: Callable[[Item], list[Outcome]], parcels: Iterator[Item]
) -> Iterator[Outcome]:
    from concurrent.futures import BrokenExecutor

    flying: deque[Future[list[Outcome]]] = deque()
    try:
        while True:
            for parcel in islice(parcels, workers * _PARCELS_A_WORKER - len(flying)):
                # As a partial, the parcel is not searched for task keys by Dask.
                flying.append(executor.submit(partial(function, parcel)))
            if not flying:
                return
            yield from flying[0].result()
            flying.popleft()
    except BrokenExecutor:
        flying.clear()  # It is failing them all, and would print a traceback for one that was cancelled meanwhile.
        raise
    finally:
        for future in flying:
            future.cancel()
