"""docs/artifacts.md is enough to read a store without qdd."""

import contextlib
import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from harness import ROOT, code_blocks, qdd


@pytest.fixture(scope="module")
def store(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("documented") / "qdd-out"
    qdd("run", "-f", Path(__file__).with_name("every-kind.yaml"), "--store", folder)
    qdd("search", "tfim:2", "--rounds", 1, "--store", folder)
    return folder


def test_the_snippets_run(store: Path, capsys: pytest.CaptureFixture[str]) -> None:
    names: dict[str, pd.DataFrame] = {}
    with contextlib.chdir(store.parent):
        for _, code in code_blocks("artifacts.md"):
            exec(code, names)  # noqa: S102
    assert len(names["circuits"]) == sum(pq.read_metadata(p).num_rows for p in store.glob("circuitdataset/*/*.parquet"))
    assert "min(energy)" in capsys.readouterr().out


def test_every_column_and_field_is_described(store: Path) -> None:
    page = (ROOT / "docs" / "artifacts.md").read_text()
    for path in store.glob("*/*/*.parquet"):
        table = re.sub(r"-\d+", "", path.stem)
        section = page.split(f"### `{table}`")[1].split("\n#")[0]
        assert [name for name in pq.read_schema(path).names if f"`{name}`" not in section] == [], table
    section = page.split("## Results")[1].split("\n#")[0]
    for path in store.glob("*/*/result.json"):
        assert [name for name in json.loads(path.read_text()) if f"`{name}`" not in section] == [], path


def test_seals_and_digests(store: Path) -> None:
    for result in store.glob("*/*/result.json"):
        for file in json.loads(result.read_text())["files"]:
            data = (result.parent / file["name"]).read_bytes()
            assert hashlib.sha256(data).hexdigest() == file["sha256"]
            [digits] = re.findall(rb"qdd-seal-v1:sha256:([0-9a-f]{64})", data)
            assert hashlib.sha256(data.replace(digits, b"0" * 64)).hexdigest() == digits.decode()


def encode(circuit: str, gates: list[str], qubits: int, slots: int) -> np.ndarray:
    name, target, control = np.zeros((slots, len(gates) + 1)), np.zeros((slots, qubits)), np.zeros((slots, qubits + 1))
    fields = [gate.split("=") for gate in circuit.split("@") if gate != "nop"]
    for slot, (kind, on, by, _) in enumerate(fields):
        name[slot, gates.index(kind)] = target[slot, int(on)] = control[slot, -1 if by == "nop" else int(by)] = 1
    name[len(fields) :, -1] = control[len(fields) :, -1] = 1
    return np.hstack([name, target, control]).ravel()


def predict(model: bytes, vector: np.ndarray) -> float:
    end = 8 + int.from_bytes(model[:8], "little")
    header = json.loads(model[8:end])
    scaling = json.loads(header.pop("__metadata__")["scaling"])
    tensors = {
        name: np.frombuffer(model[end:][slice(*entry["data_offsets"])], "<f4").reshape(entry["shape"])
        for name, entry in header.items()
    }
    for module in range(0, len(tensors), 2):
        vector = tensors[f"{module}.weight"] @ np.maximum(vector, 0) + tensors[f"{module}.bias"]
    return float(scaling["labelMean"] + scaling["labelScale"] * vector[0])


def test_the_model_file_gives_the_stored_predictions(store: Path) -> None:
    [steps] = store.glob("dreamrun/*/steps-*.parquet")
    [model] = store.glob("energymodel/*")
    result = json.loads((model / "result.json").read_text())
    for row in pd.read_parquet(steps).itertuples():
        vector = encode(row.circuit, result["gates"], result["qubits"], result["slots"])
        assert predict((model / "model.safetensors").read_bytes(), vector) == pytest.approx(row.prediction, abs=1e-5)
