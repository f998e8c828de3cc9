"""Saved web pages: the headline and the article, without what surrounds them."""

import re

import pytest
from sample_files import PARAGRAPHS, SAMPLES, TITLE

from kata_kunci import InputError, extract
from kata_kunci.reading import read, read_bytes
from kata_kunci.reading.layout import find_layout

STORY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
TEASERS = "".join(
    f'<li><div>Gosip</div><a href="/{number}">Artis lain menikah lagi</a><p>{"Pestanya meriah sekali. " * 9}</p></li>'
    for number in range(12)
)


def parsed(markup):
    return read_bytes(markup.encode(), "a.html")


def scored(document):
    return " ".join(document.text[start:end] for start, end in find_layout(document.text, document.title).body)


@pytest.mark.parametrize("name", ["promo", "teaser-labels", "byline", "section-h1", "two-meta", "wiki"])
def test_a_sample_gives_its_headline_and_article_alone(name):
    document = read(SAMPLES / f"{name}.html")
    assert document.title == ("Geomembran" if name == "wiki" else "Petani Garam Rembang Beralih ke Geomembran")
    body = [block for block in scored(document).split("\n\n") if block not in ("Manfaat", "Rencana")]
    assert [block.split()[0] for block in body] == ["Petani", "Ketua", "Dinas"]
    assert document.declared_keywords == (["geomembran", "tambak garam", "kristalisasi"] if name == "two-meta" else [])


@pytest.mark.parametrize(
    "page",
    [
        f'<div><h1>{TITLE}</h1><div class="author-and-share">{STORY}</div></div><ul>{TEASERS}</ul>',
        f"<h1>{TITLE}</h1><p>Oleh: Laras Pambudi</p><p>Senin, 3 Maret 2031 | 09.20 WIB</p>{STORY}",
        f'<div>Lihat Foto</div><h1>{TITLE}</h1><div class="caption">Warga di atas perahu.</div>{STORY}<h3>Lainnya</h3>',
        f'<h1>{TITLE}</h1><span itemprop="articleBody">{STORY}</span><p>Unduh aplikasi kami sekarang juga.</p>',
    ],
    ids=["teasers", "byline", "labels", "marked"],
)
def test_only_the_article_is_scored(page):
    assert scored(parsed(page)).split("\n\n") == PARAGRAPHS


@pytest.mark.parametrize(
    "top",
    [
        f"<title>{TITLE} - Kanal Tani - Warta</title><h1>Nasional</h1>",
        f"<title>Warta Pantura: Kabar Pesisir | {TITLE}</title><h1>Warta Pantura</h1><h3>{TITLE}</h3>",
        f'<title>Dinas Kelautan</title><div id="header"><h1>Dinas Kelautan</h1></div><h3>{TITLE}</h3>',
        f"<title>Warta | {TITLE}</title><header><h1>Warta</h1></header>",
        f'<title>Inilah Ramalan Rob Terbaru | Warta</title><h1><a href="/">Warta</a></h1><h1>{TITLE}</h1>',
        f'<meta property="og:site_name" content="Warta"><title>Warta</title><h1>Warta</h1><h1>{TITLE}</h1>',
    ],
)
def test_the_title_is_the_headline_and_no_site_or_section(top):
    assert parsed(top + STORY).title == TITLE


def test_a_sites_own_keywords_are_not_the_articles():
    menu = '<meta name="keywords" content="Nasional, Sepakbola, Otomotif, Video, Gaya Hidup">'
    own = '<meta name="keywords" content="banjir rob, mitigasi">'
    assert parsed(menu + own + STORY).declared_keywords == ["banjir rob", "mitigasi"]
    assert parsed(menu + STORY).declared_keywords == []


@pytest.mark.parametrize(
    "page",
    [
        f"<title>{TITLE}</title><article>{STORY}</article>",
        f"<html><body><p>{PARAGRAPHS[0]}</p></body></html><p>{PARAGRAPHS[1]}</p>{PARAGRAPHS[2]}",
        "<p><font>" * 5000 + STORY,
        "<div>" * 5000 + STORY,
        f"{STORY}<script>var terpotong = '",
    ],
    ids=["no body", "after the end", "unclosed fonts", "deep", "cut short"],
)
def test_careless_markup_loses_nothing(page):
    assert parsed(page).text.removeprefix(f"{TITLE}\n\n").split("\n\n") == PARAGRAPHS


def test_lists_and_verses_are_content():
    recipe = parsed("<h1>Opor</h1><div><ul><li>ayam<li>santan</ul></div><div><p>Rebus ayam sampai empuk.</p></div>")
    poem = parsed("<div>senja di pelabuhan</div><div>camar pulang</div><p>Ditulis di Demak.</p>")
    assert recipe.text.split("\n\n") == ["Opor", "ayam", "santan", "Rebus ayam sampai empuk."]
    assert poem.text.startswith("senja di pelabuhan\n\ncamar pulang")


@pytest.mark.parametrize(
    ("name", "title", "first_word", "subject"),
    [
        ("antara", "29 penerbangan .* dibatalkan", "Sebanyak", "Lombok"),
        ("kompas-2023", "Pria Ini .* Apa-apa", "Shoji", "Morimoto"),
        ("kompas", 'Menteri Yuddy .* "Dipangkas"', "Menteri", "PNS"),
        ("liputan6", "London Love .* Rahasianya", "London", "Love Story"),
        ("okezone", "Cara Indra .* Istri", "Memiliki", "Birowo"),
        ("republika", "Marcella .* Lewat Film", "Aktris", "Marcella"),
        ("tempo", "Ini 7 Alasan .* Bergerak", "Organisasi", "aktivitas fisik"),
        ("viva", "Taylor Swift .* Indonesia", "Pianis", "Taylor Swift"),
    ],
)
def test_real_pages(name, title, first_word, subject, data):
    document = read(data / "pages" / f"{name}.html")
    keywords = [keyword.text for keyword in extract(document)]
    assert re.fullmatch(title, document.title)
    assert scored(document).split()[0] == first_word
    assert subject in " ".join(keywords[:3])
    assert not re.search("iklan|Pemilu|Gossip|Raffi|Ratnaning|UNY|VIVA", " ".join(keywords))
    # The article names the ministry twice, and so it may be a keyword.
    assert scored(document).count("Kemenpan") == 2 * (name == "kompas")
    assert "English Version" not in document.declared_keywords


def test_a_page_that_a_script_fills_is_refused():
    with pytest.raises(InputError, match="holds no article"):
        parsed("<title>Portal Berita</title><div id=root></div><script>muat()</script>")
