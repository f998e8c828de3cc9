"""What news sites put around their stories: datelines, links to other stories and credits."""

import re

from kata_kunci.reading.layout.spans import Span

# These patterns stay strings until a text shows a sign of them, which spares other texts the cost of compiling.
_DASH = r"\s?(?:--|[–—])\s*| -\s*|- "
_SITE = r"(?i)[\w.-]+\.(?:com|co|id|net|tv|news), "
_OUTLET = (
    r"(?i)\w\.(?:com|co|id|net|tv|news)\b|\((?:ANTARA|Antara|Reuters|AFP|AP)\b"
    r"|, (?:CNN|CNBC|IDN|KOMPAS|Kompas|VIVA)\b|^VIVA$"
)
# With no outlet beside it, only a known place is a dateline: "Nasi Goreng - ..." opens a recipe.
_PLACES = frozenset(
    """ambon,badung,balikpapan,banda aceh,bandar lampung,bandung,bangkok,banjarmasin,bantul,banyuwangi,batam,beijing
    ,bekasi,bengkulu,blitar,bogor,cianjur,cirebon,denpasar,depok,garut,gorontalo,jakarta,jambi,jayapura,jember,jogja
    ,karawang,kediri,kendari,klaten,kuala lumpur,kudus,kupang,london,madrid,magelang,makassar,malang,mamuju,manado
    ,manchester,manokwari,mataram,medan,milan,mojokerto,moskow,new york,padang,palangka raya,palembang,palu
    ,pangkalpinang,paris,pasuruan,pekanbaru,pontianak,purwokerto,roma,samarinda,semarang,seoul,serang,sidoarjo
    ,singapura,sleman,solo,sukabumi,surabaya,surakarta,tangerang,tangerang selatan,tanjungpinang,tasikmalaya,ternate
    ,tokyo,washington,washington dc,yogyakarta""".replace("\n    ", "").split(",")
)
_LINK = re.compile(
    r"\n[^\S\n]{0,9}[(\[]?(?=[BLSATG])(?:"
    r"(?:(?:Baca|BACA|Lihat|LIHAT|Simak|SIMAK|Tonton|Saksikan) (?i:juga|selengkapnya|selanjutnya|(?:juga )?video)"
    r"|Baca|BACA|(?:Artikel|Berita|ARTIKEL|BERITA) (?i:terkait)|Gambas) ?:\s{0,9}[^\n]{0,250}"
    r"|Baca [Jj]uga(?: [A-Z][^\n]{0,200})?|BACA JUGA[^\n]{0,200}|ADVERTISEMENT|Advertisement|SCROLL TO [A-Z ]{1,30}"
    r"|(?:Simak|Tonton|Saksikan|Lihat) (?:[Jj]uga )?Video [^\n]{0,250}"
    r")\r?(?![^\n])"
)
_PLACE_AND_DATE = re.compile(
    r"[A-Z]\w+(?: [A-Z]\w+)?, \d\d? (?:Jan|Feb|Mar|Apr|Mei|Ju|Agu|Sep|Okt|Nov|Des)[a-z]* \d{4}[^\S\n]*[\n–—-]+"
)
_ROLES = frozenset(
    """pewarta editor reporter penulis penyunting redaktur wartawan jurnalis kontributor koresponden penerjemah
    fotografer foto uploader sumber laporan""".split()
)
_MOST_CREDITS = 12
_LONGEST_CREDIT = 160
_LONGEST_SIGN_OFF = 24


def after_dateline(text: str, start: int) -> int:
    """Where the story begins, after any "JAKARTA, KOMPAS.com - " at `start`."""
    opening = text[start : start + 70]
    return start + (_dashed_dateline(opening) or _dashless_dateline(opening))


def after_date(text: str, start: int) -> int:
    """Where a letter or press release begins, after any "Bandung, 12 Maret 2024" at `start`."""
    date = _PLACE_AND_DATE.match(text, start)
    return date.end() if date else start


def _dashed_dateline(opening: str) -> int:
    has_dash = " -" in opening or "- " in opening or "--" in opening or not opening.isascii()
    dash = re.search(_DASH, opening) if has_dash else None
    if not dash:
        return 0
    lead, story = opening[: dash.start()].strip(), opening[dash.end() :]
    words = lead.split()
    if not 0 < len(words) <= 6 or "\n" in lead or story[:1].islower() or any(word.islower() for word in words[1:]):
        return 0
    is_route = story.lower().partition(" ")[0] in _PLACES
    return dash.end() if (lead.lower() in _PLACES and not is_route) or re.search(_OUTLET, lead) else 0


def _dashless_dateline(opening: str) -> int:
    """The length of "Liputan6.com, Jakarta " before a sentence."""
    site = re.match(_SITE, opening) if "." in opening.partition(" ")[0] else None
    if site:
        words = opening[site.end() :].split(" ")
        for count in (2, 1):
            place = " ".join(words[:count])
            if place.lower() in _PLACES and len(words) > count and not words[count][:1].islower():
                return site.end() + len(place) + 1
    return 0


def before_credits(text: str) -> str:
    """The text without the "Editor: ..." and copyright lines at its end, nor a sign-off such as "(adw/rns)"."""
    for _ in range(_MOST_CREDITS):
        story = text.rstrip()
        tail = story[-_LONGEST_CREDIT:]
        length = _sign_off_length(tail) if tail.endswith(")") else 0
        if not length and (":" in tail or "©" in tail or "opyright" in tail or "OPYRIGHT" in tail):
            length = _credit_length(tail)
        if not length:
            break
        text = story[:-length]
    return text


def _sign_off_length(tail: str) -> int:
    story, _, initials = tail.rpartition("(")
    stands_apart = story.rstrip(" \xa0").endswith((".", "!", "?", '"', "”", "\n"))
    is_initials = "/" in initials or not (" " in initials or initials.isupper())
    return len(initials) + 1 if stands_apart and is_initials and len(initials) <= _LONGEST_SIGN_OFF else 0


def _credit_length(tail: str) -> int:
    """A credit is the last line or, where the line breaks were lost, what follows the last sentence."""
    for mark in ("\n", ". ", ") "):
        story, _, credit = tail.rpartition(mark)
        if story and "\n" not in credit and _is_credit(credit.strip(" \t\xa0*_()[]")):
            return len(credit)
    return 0


def _is_credit(line: str) -> bool:
    if line.lower().startswith(("©", "copyright ©", "copyright (c)", "copyright 20", "hak cipta ©")):
        return True
    role, _, names = line.partition(":")
    words = [word for word in names.split() if word not in ("dan", "bin", "binti")]
    # Names have capitals, unlike what "Penulis:" says in an interview.
    are_names = bool(words) and sum(map(str.islower, words)) <= (len(words) != 2)
    return all(part.strip() in _ROLES for part in role.lower().split("/")) and are_names


def link_lines(text: str) -> list[Span]:
    """The "Baca juga: ..." lines and their like."""
    return [link.span() for link in _LINK.finditer(text)]
