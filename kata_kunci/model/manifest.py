"""model.json, in which a model describes itself."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from kata_kunci.core.errors import ModelError
from kata_kunci.features.counts import check_columns
from kata_kunci.features.design import Design
from kata_kunci.features.eligibility import ELIGIBILITY_RULES
from kata_kunci.features.matrices import check_features
from kata_kunci.features.readings import READINGS
from kata_kunci.model import format_1
from kata_kunci.preprocessing.candidates import CANDIDATE_RULES
from kata_kunci.preprocessing.lexicon import WORD_RULES

FORMAT = 2


class Manifest(NamedTuple):
    documents: int
    about: dict[str, Any]
    design: Design
    files: dict[str, int]  # with the CRC-32 of each
    tensors: dict[str, dict[str, list[int]]]  # for each network, the names and shapes in NETWORK_weights.npy, in order
    word_lists: dict[str, list[str]]

    @classmethod
    def parse(cls, content: bytes) -> "Manifest":
        """Of any format up to the present one. A name that this version does not know raises `ModelError`."""
        stored = json.loads(content)
        if stored["format"] == 1:
            stored = format_1.described(stored)
        elif stored["format"] != FORMAT:
            raise ModelError(f"it has model format {stored['format']}; this kata_kunci reads formats 1 to {FORMAT}")
        stored["design"] = checked_design(stored["design"])
        manifest = cls(*(stored[name] for name in cls._fields))
        if elsewhere := [name for name in manifest.files if Path(name).name != name]:
            raise ValueError(f"{elsewhere[0]} is not in the folder")
        return manifest

    def text(self) -> str:
        return _as_json({"format": FORMAT, **self._asdict(), "design": self.design.as_json()}) + "\n"


def checked_design(stored: dict[str, Any]) -> Design:
    design = Design.from_json(stored)
    WORD_RULES.require([design.rules.words])
    CANDIDATE_RULES.require([design.rules.candidates])
    ELIGIBILITY_RULES.require(filter(None, [design.rules.eligibility, design.rules.plain_eligibility]))
    READINGS.require([design.rules.reading])
    check_columns(design.counts)
    check_features(design.features)
    return design


def _as_json(value: object, indent: str = "") -> str:
    """With each list on one line, so that the word lists do not bury the rest."""
    if not (isinstance(value, dict) and value):
        return json.dumps(value)
    lines = (f"{indent}  {json.dumps(key)}: {_as_json(part, indent + '  ')}" for key, part in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
