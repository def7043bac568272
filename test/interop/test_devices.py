"""A circuit found for a device is one that Qiskit takes for that device as it is."""

import json
from pathlib import Path

import pytest
from harness import ROOT, ising, qdd, qiskit_energy
from qiskit import qasm2


@pytest.mark.parametrize("gate", ["cz", "ecr", "cx"])
def test_native_export(gate: str, tmp_path: Path) -> None:
    properties = json.loads((ROOT / "examples/inputs/line6.json").read_text().replace('"cz"', f'"{gate}"'))
    device, store = tmp_path / "device.json", tmp_path / "store"
    device.write_text(json.dumps(properties))
    result = json.loads(qdd("search", "tfim:4", "--device", device, "--rounds", 20, "--store", store, "-o", "json"))

    circuit = qasm2.loads(qdd("export", "--native", "--store", store), strict=True)

    allowed = {(gate, (q, q + 1)) for q in range(5)} | {(name, (q,)) for name in ("rz", "sx", "x") for q in range(6)}
    assert {(i.name, tuple(circuit.find_bit(q).index for q in i.qubits)) for i in circuit.data} <= allowed
    assert circuit.count_ops()[gate] == result["best"]["cnots"]
    operator = ising(4).apply_layout(result["device"]["physical"], num_qubits=6)
    assert qiskit_energy(operator, circuit) == pytest.approx(result["best"]["noiselessEnergy"], abs=1e-10)
