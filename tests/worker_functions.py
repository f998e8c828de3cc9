"""Functions for worker processes, which cannot import a test module."""

import os


def describe_process(_batch):
    return os.getpid(), os.environ.get("OPENBLAS_NUM_THREADS")


def die_on_twenty(batch):
    if batch == 20:
        os._exit(1)
    return batch


class Heavy:
    """Large when pickled."""

    def __init__(self):
        self.ballast = "x" * 100_000

    def __call__(self, batch):
        return batch
