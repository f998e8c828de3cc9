"""The model folder: model.json, .npy arrays and ONNX graphs. Nothing in it is pickled, so loading runs no code."""

import io
import json
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from kata_kunci.arrays import Array, Table
from kata_kunci.errors import ModelError
from kata_kunci.model.knowledge import Counts, Knowledge
from kata_kunci.model.model import Model

FORMAT = 1
SHIPPED = Path(__file__).parent / "shipped"
MANIFEST = "model.json"

_TABLES = ("lexicon", *Counts._fields)
_ARRAYS = ("embeddings", "screener_weights", "hybrid_weights", "bayes", "svm")
_GRAPHS = ("screener", "hybrid", "autoencoder")
_ARRAY_FILES = (*(f"{table}_{half}" for table in _TABLES for half in Table._fields), "glove", "centroids", *_ARRAYS)


def load(folder: Path | None) -> Model:
    """The model in a folder, or the shipped one. A process reads each model once."""
    if folder is None:
        return _load_shipped()
    if not folder.is_dir():
        raise ModelError(f"there is no model folder {folder}")
    try:
        return _load_checked(folder, (folder / MANIFEST).read_bytes())
    except FileNotFoundError as error:
        raise ModelError(f"{folder} is not a whole model folder: {Path(error.filename).name} is missing") from None


@cache
def _load_shipped() -> Model:
    # Mapping reads only the pages that a document needs, and the installer has checked these files.
    arrays = {name: np.asarray(np.load(SHIPPED / f"{name}.npy", mmap_mode="r")) for name in _ARRAY_FILES}
    graphs = {name: (SHIPPED / f"{name}.onnx").read_bytes() for name in _GRAPHS}
    return _assemble(arrays, graphs, json.loads((SHIPPED / MANIFEST).read_bytes()))


@lru_cache(maxsize=4)
def _load_checked(folder: Path, manifest_text: bytes) -> Model:
    def read(name: str) -> bytes:
        data = (folder / name).read_bytes()
        if zlib.crc32(data) != manifest["checksums"][name]:
            raise ModelError(f"the model folder {folder} is damaged: {name} does not match its checksum")
        return data

    try:
        manifest = json.loads(manifest_text)
        if manifest["format"] != FORMAT:
            raise ModelError(f"{folder} has model format {manifest['format']}; this kata_kunci reads format {FORMAT}")
        arrays = {name: np.load(io.BytesIO(read(f"{name}.npy")), allow_pickle=False) for name in _ARRAY_FILES}
        return _assemble(arrays, {name: read(f"{name}.onnx") for name in _GRAPHS}, manifest)
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model folder {folder} is damaged: {MANIFEST} does not describe it ({error})") from error


def _assemble(arrays: dict[str, Array], graphs: dict[str, bytes], manifest: dict[str, Any]) -> Model:
    lexicon, *counts = (Table(arrays[f"{name}_keys"], arrays[f"{name}_values"]) for name in _TABLES)
    knowledge = Knowledge(lexicon, arrays["glove"], arrays["centroids"], Counts(*counts), manifest["documents"])
    return Model(knowledge, {name: arrays[name] for name in _ARRAYS}, graphs, manifest["about"])


def write(model: Model, folder: Path) -> None:
    """Write into an existing, empty folder."""
    knowledge = model.knowledge
    arrays = {"glove": knowledge.glove, "centroids": knowledge.centroids, **model.arrays}
    for name, table in zip(_TABLES, (knowledge.lexicon, *knowledge.counts), strict=True):
        arrays |= {f"{name}_{half}": values for half, values in table._asdict().items()}
    for name in _ARRAY_FILES:
        np.save(folder / f"{name}.npy", np.ascontiguousarray(arrays[name]), allow_pickle=False)
    for name in _GRAPHS:
        (folder / f"{name}.onnx").write_bytes(model.graphs[name])
    checksums = {path.name: zlib.crc32(path.read_bytes()) for path in sorted(folder.iterdir())}
    manifest = {"format": FORMAT, "documents": knowledge.documents, "about": model.about, "checksums": checksums}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
