"""Every Python block and every `kata-kunci` line of a shell block in the README and the docs runs as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from kata_kunci.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, corpus, tmp_path, monkeypatch):
    if page.name == "training.md":
        pytest.importorskip("torch")
    shutil.copytree(corpus, tmp_path / "corpus")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, code in blocks_of(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), namespace)
        else:
            for arguments in re.findall(r"(?:^|&& \S*)kata-kunci (.*)", code, re.MULTILINE):
                assert main(shlex.split(arguments, comments=True)) == 0, arguments


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
