"""What a run stores opens in pandas, DuckDB and pyarrow, and its energies hold in Qiskit."""

import io
import json
import re
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest
from harness import ising, qdd, qiskit_energy
from qiskit import qasm2

Results = dict[str, dict[str, Any]]


@pytest.fixture(scope="module")
def store(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("run") / "qdd-out"


@pytest.fixture(scope="module")
def results(store: Path) -> Results:
    """Has each artifact's result.json, by its prefix."""
    printed = qdd("run", "-f", Path(__file__).with_name("every-kind.yaml"), "--store", store, "-o", "json")
    return {entry["artifact"]: entry["result"] for entry in json.loads(printed)}


def test_every_table(store: Path, results: Results) -> None:
    seen = set()
    for prefix, result in results.items():
        files = [file for file in result["files"] if file["name"].endswith(".parquet")]
        for table in {re.sub(r"(-\d+)?\.parquet", "", file["name"]) for file in files}:
            seen.add(table)
            paths = sorted((store / prefix).glob(f"{table}*.parquet"))
            frame = pd.concat(map(pd.read_parquet, paths), ignore_index=True)
            assert len(frame) == sum(file["rows"] for file in files if file["name"].startswith(table)) > 0
            assert duckdb.sql(f"FROM '{store / prefix}/{table}*.parquet'").fetchall() == [
                tuple(row.values()) for row in pq.read_table(paths).to_pylist()
            ]
            text = io.StringIO(qdd("table", prefix, table, "--store", store))
            exported = pd.read_csv(text, float_precision="round_trip", dtype=frame.dtypes.to_dict())
            pd.testing.assert_frame_equal(exported.replace("", None), frame.replace("", None), check_dtype=False)
    assert seen >= {"part", "steps", "dreams", "front", "lineage", "progress"}


def test_labels_are_true_energies(store: Path, results: Results) -> None:
    frame = pd.read_csv(io.StringIO(qdd("table", "circuitdataset/tfim3", "--store", store)))
    for circuit, energy in zip(frame["circuit"][:10], frame["energy"], strict=False):
        loaded = qasm2.loads(qdd("convert", circuit, "--to", "qasm2", "--qubits", 3), strict=True)
        assert qiskit_energy(ising(3), loaded) == pytest.approx(energy, abs=1e-10)


def test_exported_fronts(store: Path, results: Results) -> None:
    runs = {prefix: result for prefix, result in results.items() if result["kind"] == "DreamRun"}
    assert len(runs) == 2
    for prefix, result in runs.items():
        for design in result["front"]:
            error = max(0, design["energy"] - result["groundEnergy"])
            loaded = qasm2.loads(qdd("export", prefix, "--within", error, "--lower", "--store", store), strict=True)
            assert qiskit_energy(ising(3), loaded) == pytest.approx(design["energy"], abs=1e-10)
            assert loaded.count_ops().get("cx", 0) == design["cnots"]
