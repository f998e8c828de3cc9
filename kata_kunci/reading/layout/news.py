"""What news sites put around their stories: datelines and links to other stories."""

import re

from kata_kunci.reading.layout.spans import Span

_DASH = re.compile(r"\s?(?:--|[–—])\s*| -\s*|- ")
_OUTLET = re.compile(
    r"\w\.(?:com|co|id|net|tv|news)\b|\((?:ANTARA|Antara|Reuters|AFP|AP)\b"
    r"|, (?:CNN|CNBC|IDN|KOMPAS|Kompas|VIVA)\b|^VIVA$",
    re.I,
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


def after_dateline(text: str, start: int) -> int:
    """Where the story begins, after any "JAKARTA, KOMPAS.com - " at `start`."""
    opening = text[start : start + 70]
    if opening.isascii() and "-" not in opening:
        return start
    dash = _DASH.search(opening)
    if not dash:
        return start
    lead, story = opening[: dash.start()].strip(), opening[dash.end() :]
    words = lead.split()
    if not 0 < len(words) <= 6 or "\n" in lead or story[:1].islower() or any(word.islower() for word in words[1:]):
        return start
    is_route = story.lower().partition(" ")[0] in _PLACES
    if _OUTLET.search(lead) or (lead.lower() in _PLACES and not is_route):
        return start + dash.end()
    return start


def link_lines(text: str) -> list[Span]:
    """The "Baca juga: ..." lines and their like."""
    return [link.span() for link in _LINK.finditer(text)]
