"""OpenQASM that Qiskit and others write has the same energy in qdd."""

import csv
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, generic_operator, qdd, qdd_energy, qiskit_energy, refusal, save
from qiskit import QuantumCircuit, QuantumRegister, qasm2, qasm3, transpile
from qiskit.circuit import Gate, ParameterVector, library
from qiskit.quantum_info import random_unitary

QUBITS = 5
OPERATOR = generic_operator(QUBITS)
STANDARD = {name: g for name, g in library.get_standard_gate_name_mapping().items() if isinstance(g, Gate)}
BUILT_IN = STANDARD | {
    "U": STANDARD["u"],
    "CX": STANDARD["cx"],
    "phase": STANDARD["p"],
    "cphase": STANDARD["cp"],
    "c3x": library.C3XGate(),
    "c4x": library.C4XGate(),
    "c3sqrtx": STANDARD["c3sx"],
    "rc3x": STANDARD["rcccx"],
}
# These change no state, or are steps of other gates.
UNLIKE_ANY = {"u0", "gphase", "c2phase", "c3phase"}
LIBRARY = re.findall(r"^gate (\w+)", (ROOT / "pkg/qcirc/qasm/library.inc").read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def operator_file(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return save(OPERATOR, tmp_path_factory.mktemp("operator"))


def entangled() -> QuantumCircuit:
    """Prepares a generic state, on which no two gates act alike."""
    ansatz = library.efficient_su2(QUBITS, reps=2)
    return ansatz.assign_parameters(np.random.default_rng(3).uniform(-3, 3, ansatz.num_parameters))


def with_angles(gate: Gate, rng: np.random.Generator) -> Gate:
    return gate.base_class(*rng.uniform(-3, 3, len(gate.params))) if gate.params else gate


@pytest.mark.parametrize("name", [name for name in LIBRARY if name not in UNLIKE_ANY])
def test_gates_that_need_no_definition(name: str, operator_file: Path) -> None:
    rng, circuit = np.random.default_rng(4), entangled()
    gate = with_angles(BUILT_IN[name], rng)
    qubits = rng.permutation(QUBITS)[: gate.num_qubits].tolist()
    text = qasm2.dumps(circuit) + f"{name}({','.join(map(str, gate.params))}) {','.join(f'q[{q}]' for q in qubits)};"
    circuit.append(gate, qubits)
    assert qdd_energy(operator_file, text) == pytest.approx(qiskit_energy(OPERATOR, circuit), abs=1e-10)


@pytest.mark.parametrize("version", [2, 3])
def test_all_that_qiskit_writes(version: int, operator_file: Path) -> None:
    rng = np.random.default_rng(5)
    circuit = QuantumCircuit(QuantumRegister(2, "system"), QuantumRegister(QUBITS - 2, "spare"))
    circuit.compose(entangled(), inplace=True)
    gates = [with_angles(gate, rng) for gate in STANDARD.values() if gate.num_qubits > 0]
    gates += [library.QFTGate(3), library.UnitaryGate(random_unitary(4, seed=1)), library.MCXGate(4, ctrl_state=5)]
    gates += [library.RYGate(0.3).control(2, annotated=False)]
    for gate in gates:
        circuit.append(gate, rng.permutation(QUBITS)[: gate.num_qubits].tolist())
    expected = qiskit_energy(OPERATOR, circuit)
    circuit.measure_all()
    text = qasm2.dumps(circuit) if version == 2 else qasm3.dumps(circuit)
    assert qdd_energy(operator_file, text) == pytest.approx(expected, abs=1e-10)


def test_physical_qubits(operator_file: Path) -> None:
    line = [[q, q + 1] for q in range(QUBITS - 1)]
    circuit = transpile(entangled(), coupling_map=line, basis_gates=["rz", "sx", "x", "ecr"], seed_transpiler=1)
    text = qasm3.dumps(circuit)
    assert "$4" in text
    assert qdd_energy(operator_file, text) == pytest.approx(qiskit_energy(OPERATOR, circuit), abs=1e-10)


def test_inputs_keep_their_ties(operator_file: Path) -> None:
    theta, circuit = ParameterVector("θ", 2), entangled()
    circuit.ry(2 * theta[0] - theta[1] / 3 + 1, 0)
    circuit.rxx(-theta[0], 0, 3)
    circuit.cp(theta[1], 1, 4)
    text = qasm3.dumps(circuit)
    assert "free parameter" in refusal("energy", operator_file, "-", stdin=text)

    symbolic = qdd("convert", "-", "--to", "qasm2", stdin=text)
    bound = qasm2.loads(symbolic.replace("ansatz(0.0, 0.0)", "ansatz(0.4, -1.3)"), strict=True)
    expected = qiskit_energy(OPERATOR, circuit.assign_parameters([0.4, -1.3]))
    assert qiskit_energy(OPERATOR, bound) == pytest.approx(expected, abs=1e-10)


def test_third_party_programs() -> None:
    if "QDD_THIRD_PARTY" not in os.environ:
        pytest.skip("QDD_THIRD_PARTY is not set")
    folder = Path(os.environ["QDD_THIRD_PARTY"]) / "qasm"
    _, *rows = csv.reader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")
    assert rows
    for name, qubits, expected in rows:
        if expected.startswith("refuse"):
            assert re.search(rf"{name}:\d+: ", refusal("energy", "tfim:8", folder / name))
        else:
            line = json.loads(qdd("energy", f"tfim:{qubits}", folder / name, "-o", "json"))
            assert line["energy"] == pytest.approx(float(expected), abs=1e-9), name
