"""LaTeX, through pylatexenc."""

import re
import unicodedata
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from kata_kunci.reading.files.latex_source import GROUP, whole_source
from kata_kunci.reading.files.source import Draft, Source, damaged, plain_letters, tidy

_TITLE = re.compile(r"\\(?:title|[Jj]udul(?:[Ii]nd\w*)?|titleind)\s*(?:\[[^\]]{0,300}\])?\s*" + GROUP)
_KEYWORDS = re.compile(r"\\(keywords?|[Kk]ata[Kk]unci)\s*" + GROUP)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]{1,30})\*?\}")
_NOT_PROSE = frozenset(
    """thebibliography verbatim Verbatim lstlisting minted comment tikzpicture algorithm algorithmic equation align
    eqnarray gather multline displaymath titlepage""".split()
)
_ROW_BREAKS = re.compile(r"\\\\(?:\[[^\]]{0,20}\])?|\\&|&")
_LONGEST_SYMBOL = 60
_SYMBOL = re.compile(r"\w+(?:[.,-]\w+)*[+-]{0,2}")
# A name set wholly in maths, such as CO2 or H2O, as against a variable.
_NAME_IN_MATHS = re.compile(r"[A-Z][a-z]?\d?[A-Z]|\w-[^\W\d]{3}")
# Each macro's arguments, and which one is text.
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "caption")
_SILENT = {
    "*[[{": "cite citep citet citeauthor citeyear parencite textcite autocite footcite nocite",
    "*[{": """ref eqref autoref cref Cref pageref label includegraphics vspace hspace bibliography title author date
        bibliographystyle addbibresource thanks footnote affiliation affil address institute email pagestyle index
        thispagestyle pagenumbering usepackage documentclass lstinputlisting color cline setstretch linespread""",
    "{{": "setlength addtolength setcounter addtocounter fontsize markboth",
    "{{{": "addcontentsline",
    "": "maketitle today tableofcontents",
}
_WRAPPERS = {
    "{": "texttt textsf textup textmd textnormal mbox hbox fbox centerline uppercase MakeUppercase",
    "[[{": "makebox",
    "[{{": "textcolor colorbox parbox",
    "{{{": "multicolumn multirow",
}
_SPACES = {"between-macro-and-chars": True, "between-latex-constructs": True, "after-comment": True}
_LABELS = {"abstract": "Abstrak", "abstrak": "Abstrak", "abstractind": "Abstrak", "abstracteng": "Abstract"}
_KEYWORD_ENVIRONMENTS = ("keyword", "keywords", "IEEEkeywords", "katakunci")


def parse(source: Source) -> Draft:
    latex = whole_source(source)
    named = _TITLE.search(latex)
    preamble, begins, body = latex.partition("\\begin{document}")
    body = body.rpartition("\\end{document}")[0] or body if begins else preamble
    lists = "".join(keywords[0] for keywords in _KEYWORDS.finditer(preamble if begins else ""))
    try:
        title = " ".join(_to_text(named[1]).split()) if named else ""
        text = _to_text(_KEYWORDS.sub(_keyword_line, _prose_only(body) + lists))
    # pylatexenc raises these on macros that lack their arguments, and on very deep nesting.
    except (latexwalker.LatexWalkerError, RecursionError, IndexError, AttributeError, KeyError, TypeError, ValueError):
        raise damaged(source.name, "LaTeX") from None
    return Draft(tidy(f"{title}\n\n{text}"), title)


def _keyword_line(keywords: re.Match[str]) -> str:
    return f"\n\n{'Keywords' if keywords[1].startswith('keyw') else 'Kata kunci'}: {' '.join(keywords[2].split())}\n\n"


def _prose_only(latex: str) -> str:
    """The source without code, formulas and references, and with the labels that environments stand for."""
    parts = []
    position = 0
    inside = ""
    for mark in _ENVIRONMENT.finditer(latex):
        opens, name = mark[1] == "begin", mark[2]
        if inside:
            if not opens and name == inside:
                is_list = inside in _KEYWORD_ENVIRONMENTS
                label = "katakunci" if inside == "katakunci" else "keywords"
                parts.append(f"\\{label}{{{latex[position : mark.start()]}}}" if is_list else "\n\n")
                position, inside = mark.end(), ""
        elif name in _NOT_PROSE or name in _KEYWORD_ENVIRONMENTS or name in _LABELS:
            parts += latex[position : mark.start()], f"\n\n{_LABELS.get(name, '') if opens else ''}\n\n"
            position, inside = mark.end(), name if opens and name not in _LABELS else ""
    return "".join([*parts, latex[position:]]).replace("\\sep", ",")


class _Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def math_node_to_text(self, node: Any) -> str:
        """Nothing for a formula, and plain letters for maths that only spells a term, as in "$k$-means"."""
        if getattr(node, "displaytype", "") != "inline" or node.len > _LONGEST_SYMBOL:
            return ""
        written = "".join(self.nodelist_to_text(node.nodelist).split())
        symbol = unicodedata.normalize("NFKC", written).replace("_", "").replace("^", "")
        latex, end = node.parsing_state.s, node.pos + node.len
        before, after = latex[max(0, node.pos - 3) : node.pos], latex[end : end + 2]
        is_footnote_mark = written.startswith("^") and before.isalpha()
        is_attached = before[-1:].isalnum() or before.endswith("-") or after.lstrip("-")[:1].isalnum()
        is_term = is_attached or _NAME_IN_MATHS.match(symbol)
        return symbol if is_term and not is_footnote_mark and _SYMBOL.fullmatch(symbol) else ""


def _to_text(latex: str) -> str:
    parsing, writing = _contexts()
    latex = _ROW_BREAKS.sub(lambda mark: mark[0] if mark[0] == "\\&" else "\n\n", latex)
    converter = _Converter(writing, strict_latex_spaces=_SPACES)
    return plain_letters(converter.latex_to_text(latex, latex_context=parsing, tolerant_parsing=True))


def _last_argument(template: str) -> Any:
    def write(node: Any, l2tobj: Any) -> str:
        arguments = node.nodeargd.argnlist[-1:] if node.nodeargd else []
        return template.format(l2tobj.nodelist_to_text(arguments))

    return write


@cache
def _contexts() -> tuple[Any, Any]:
    """What the library needs to know beyond its defaults, for parsing and for writing."""
    macros: list[tuple[str, str, Any]] = [(name, form, "") for form, names in _SILENT.items() for name in names.split()]
    macros += [(name, "*[{", _last_argument("\n\n{}\n\n")) for name in _HEADINGS]
    macros += [(name, form, _last_argument("{}")) for form, names in _WRAPPERS.items() for name in names.split()]
    macros += [("item", "[", _last_argument("\n\n{} ")), ("par", "", "\n\n"), ("newline", "", "\n"), ("-", "", "")]
    environments = {"tabular": "[{", "longtable": "[{", "tabularx": "{{", "minipage": "[{", "spacing": "{"}
    parsing = latexwalker.get_default_latex_context_db()
    parsing.add_context_category(
        "prose",
        macros=[MacroSpec(name, form) for name, form, _ in macros],
        environments=[EnvironmentSpec(name, form) for name, form in environments.items()],
        prepend=True,
    )
    writing = latex2text.get_default_latex_context_db()
    writing.add_context_category(
        "prose", macros=[latex2text.MacroTextSpec(name, written) for name, _, written in macros], prepend=True
    )
    return parsing, writing
