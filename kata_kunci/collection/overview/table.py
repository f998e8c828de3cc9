"""The overview as plain text for a terminal."""

from collections.abc import Iterator, Sequence

from kata_kunci.collection.overview.change import Trend
from kata_kunci.collection.overview.findings import Findings
from kata_kunci.collection.overview.listings import shortened
from kata_kunci.core.terminal import printable
from kata_kunci.writing.table import aligned

_TERMS = 20
_GROUPS = 8
_TRENDS = 10
_WIDEST = 100

Rows = list[list[str]]


def table(findings: Findings) -> str:
    heading = f"documents: {len(findings.listings):,}, terms: {len(findings.texts):,}"
    if findings.groups.names and (ungrouped := len(findings.listings) - findings.groups.sizes().sum()):
        heading += f", without {printable(findings.groups.column)}: {ungrouped:,}"
    tables = ([[shortened(cell, _WIDEST) for cell in row] for row in rows] for rows in _tables(findings))
    parts = [f"{heading}\n", *("".join(aligned(rows)) for rows in tables if len(rows) > 1)]
    stretches, rising, falling = findings.change
    if len(stretches) > 1 and not rising and not falling:
        parts.append("no term rises or falls by more than chance would give")
    return "\n".join(parts).rstrip()


def _tables(findings: Findings) -> Iterator[Rows]:
    yield _terms(findings)
    themes = [
        [str(number), f"{len(members):,}", ("(mixed) " if is_mixed else "") + ", ".join(findings.named(terms))]
        for number, (terms, members, is_mixed) in enumerate(findings.themes, 1)
    ]
    yield [["theme", "documents", "keywords"], *themes]
    yield _trends(findings, "rising", findings.change.rising)
    yield _trends(findings, "falling", findings.change.falling)
    typical = zip(findings.groups.names, findings.typical, strict=False)
    marked = [[name, ", ".join(findings.named(terms[:5]))] for name, terms in typical if terms]
    yield [[findings.groups.column, "typical terms"], *marked[:_TERMS]]


def _terms(findings: Findings) -> Rows:
    """With the latest periods or the largest categories, and one column for the other groups."""
    names, counts = findings.groups.names, findings.by_group[:_TERMS].toarray().tolist()
    if len(names) > _GROUPS and findings.groups.are_periods:
        names, counts = ["earlier", *names[-_GROUPS:]], [[sum(own[:-_GROUPS]), *own[-_GROUPS:]] for own in counts]
    elif len(names) > _GROUPS:
        names, counts = [*names[:_GROUPS], "others"], [[*own[:_GROUPS], sum(own[_GROUPS:])] for own in counts]
    rows = zip(findings.texts, findings.counts, counts, strict=False)
    return [["term", "documents", *names], *([text, *(f"{n:,}" for n in (total, *own))] for text, total, own in rows)]


def _trends(findings: Findings, direction: str, trends: Sequence[Trend]) -> Rows:
    if not trends:
        return []
    stretches, names = findings.change.stretches, findings.groups.names
    # A term may fall from a peak after the first period, when both ends show none of it.
    rows = [[direction, *(" to ".join(stretches[end].ends(names)) for end in (0, -1)), "peak"]]
    for term, counts in trends[:_TRENDS]:
        shares = counts / [stretch.documents for stretch in stretches]
        rows.append([findings.texts[term], *(f"{share:.1%}" for share in (shares[0], shares[-1], shares.max()))])
    return rows
