"""Kinds of line in a paper: running text, journal details, affiliations and contents entries."""

import re
from collections.abc import Iterator

from kata_kunci.reading.layout.spans import Span

MASTHEAD = re.compile(
    r"ISSN|issn|DOI\b|doi\.org|https?:|www\.|©|Copyright|Creative Commons|CC[ -]BY|[Oo]pen [Aa]ccess"
    r"|(?:Vol|VOL)(?:ume|UME)?\b\W{0,3}[\dIVX]|(?:[Hh]lm|Hal|Halaman|Page|pp)\b\W{0,3}\d|\bet\.? ?al\b"
    r"|^\W{0,3}(?:[A-Z]{3,12} |[\w-]{1,15} ?[:|] ?)?J(?i:o?urnal)\b|J(?i:o?urnal)\b.{0,90}\d"
    r"|Journal of|Prosiding|PROSIDING|Proceeding|Seminar Nasional|SEMINAR NASIONAL"
)
_DETAILS = re.compile(
    r"@|ISSN|^\W{0,3}(?:e-? ?mail|(?:penulis )?(?:ko|co)r+es+pond|received|revised|accepted|published|submit|available"
    r"|(?:naskah|artikel) (?:masuk|diterima)|(?:paper|article) type"
    r"|(?:diterima|direvisi|revisi|disetujui|diterbitkan)\W*(?:$|\d|redaksi|online|akhir)"
    r"|(?:sejarah|riwayat|info|informasi|histori) (?:artikel|naskah)|article (?:history|info)|(?:how to|please) cite"
    r"|(?:cara )?sitasi\s*:|(?:nama|nim|npm|nrp|nip|judul|program studi|pembimbing)\s*:|daftar (?:acuan|pustaka)\s*:)",
    re.I,
)
_INSTITUTION = re.compile(
    r"^[\W\d]{0,12}(?:[a-d] )?(?:(?:Mahasisw[ai]|Dosen) )?(?:program studi|prodi|jurusan|fakultas|departemen|department"
    r"|faculty|universit|institut\b|politeknik|sekolah tinggi|akademi\b|stmik|stie\b|stikes|uin\b|iain\b|jln?\.)",
    re.I,
)
_COVER = re.compile(
    r"\W*(?:(?:laporan |proposal |draft? )?(?:skripsi|tesis|disertasi|tugas akhir|makalah|karya tulis ilmiah)"
    r"\W*(?:[a-z]{1,4} ?\d+)?$"
    r"|(?:(?:disusun|diajukan|ditulis) )?oleh\s*(?::|$)"
    r"|(?:diajukan|disusun) (?:untuk|sebagai|kepada|guna)|(?:nim|npm|nrp)\b"
    r"|(?:artikel(?: penelitian| ilmiah)?|(?:original|research) (?:article|paper))\W*$)",
    re.I,
)
_CONTENTS_ENTRY = re.compile(r"(?:\.\s?\.\s?\.|…|\t|  )\s{0,9}(?:\d{1,4}|[ivxl]{1,7})$")


def lines_in(text: str, start: int, end: int) -> Iterator[tuple[Span, str]]:
    """Each line's span and its stripped text."""
    while start < end:
        stop = text.find("\n", start, end)
        stop = end if stop < 0 else stop
        yield (start, stop), text[start:stop].strip()
        start = stop + 1


def lower_share(passage: str) -> float:
    """The share of the words that begin in lower case."""
    initials = [word[0] for word in passage.split()]
    return sum(map(str.islower, initials)) / max(1, sum(map(str.isalpha, initials)))


def is_prose(line: str) -> bool:
    opening = line[:300]
    return len(opening.split(None, 3)) > 2 and lower_share(opening) >= 0.4


def ends_sentence(line: str) -> bool:
    return line.rstrip('"”’) ').endswith((".", "?", "!"))


def is_detail(line: str) -> bool:
    """Whether a line tells of the journal, the authors' addresses or the paper's history."""
    return len(line) < 250 and bool(
        _DETAILS.search(line) or (MASTHEAD.search(line) and (lower_share(line) < 0.7 or line.count(" ") < 3))
    )


def is_institution(line: str) -> bool:
    return bool(_INSTITUTION.match(line))


def is_cover_line(line: str) -> bool:
    return bool(_COVER.match(line[:100]))


def is_contents_entry(line: str) -> bool:
    return bool(_CONTENTS_ENTRY.search(line[-25:]))
