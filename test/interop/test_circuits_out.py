"""Circuits that qdd writes load in Qiskit, and mean there what the gate table says."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, generic_operator, qdd, qdd_energy, qiskit_energy, save
from qiskit import QuantumCircuit, qasm2, qasm3
from qiskit.quantum_info import Operator, Pauli

QUBITS = 4
FIXED = ["X", "Y", "Z", "H", "S", "SDG", "T", "TDG", "SX", "CNOT", "CZ"]
PAIRS = ["XX", "XY", "XZ", "YY", "YZ", "ZZ"]
CNOT_COST = {"CNOT": 1, "CZ": 1} | dict.fromkeys(["CRX", "CRY", "CRZ", *PAIRS], 2)
GATES = [*FIXED, "RX", "RY", "RZ", "CRX", "CRY", "CRZ", *PAIRS]


def every_gate() -> tuple[str, QuantumCircuit, int]:
    """Returns a circuit with each gate thrice as QCIRC, the same built in Qiskit, and its CNOT cost."""
    rng = np.random.default_rng(2)
    fields, circuit = [], QuantumCircuit(QUBITS)
    for name in rng.permutation(GATES * 3):
        target, control = rng.permutation(QUBITS)[:2].tolist()
        angle = float(rng.choice([rng.uniform(-7, 7), 1e-5, 2], p=[0.8, 0.1, 0.1]))
        fields.append(f"{name}={target}={control if name in CNOT_COST else 'nop'}={'nop' if name in FIXED else angle}")
        if name in PAIRS:
            generator = Pauli(name[::-1]).to_matrix()
            circuit.unitary(np.cos(angle / 2) * np.eye(4) - 1j * np.sin(angle / 2) * generator, [target, control])
        else:
            angles, controls = [] if name in FIXED else [angle], [control] if name in CNOT_COST else []
            getattr(circuit, "cx" if name == "CNOT" else name.lower())(*angles, *controls, target)
    return "@".join(fields), circuit, 3 * sum(CNOT_COST.values())


def inputs(text: str) -> dict[str, float]:
    return {name: float(value) for name, value in re.findall(r"input float\[64\] (\w+); // (.*)", text)}


def load_built_in(text: str) -> QuantumCircuit:
    """Qiskit's built-in reader has no inputs, so each angle is worked out first."""
    values = inputs(text)
    text = re.sub(r"input .*\n", "", text)
    return qasm3.loads_experimental(re.sub(r"\((.*)\)", lambda angle: f"({eval(angle[1], values)!r})", text))


def load_with_importer(text: str) -> QuantumCircuit:
    pytest.importorskip("qiskit_qasm3_import", reason="conda-forge lacks qiskit-qasm3-import: install it with pip")
    return qasm3.loads(text).assign_parameters(list(inputs(text).values()))


READERS: dict[str, tuple[str, Callable[[str], QuantumCircuit]]] = {
    "qasm2.loads, strict": ("qasm2", lambda text: qasm2.loads(text, strict=True)),
    "from_qasm_str": ("qasm2", QuantumCircuit.from_qasm_str),
    "qasm3.loads_experimental": ("qasm3", load_built_in),
    "qasm3.loads": ("qasm3", load_with_importer),
}


def test_the_list_of_gates_is_whole() -> None:
    conventions = (ROOT / "docs" / "conventions.md").read_text()
    assert sorted(re.findall(r"^\| `([A-Z]+)` \|", conventions, re.MULTILINE)) == sorted(GATES)


@pytest.mark.parametrize("flags", [[], ["--symbolic"], ["--lower"], ["--symbolic", "--lower"]], ids=" ".join)
@pytest.mark.parametrize("reader", READERS)
def test_every_gate_loads(reader: str, flags: list[str], tmp_path: Path) -> None:
    text, expected, cnots = every_gate()
    form, load = READERS[reader]
    loaded = load(qdd("convert", "-", "--to", form, *flags, stdin=text)).decompose("ansatz")
    operator = generic_operator(QUBITS)
    assert Operator(loaded).equiv(expected, atol=1e-10, rtol=0)
    assert qiskit_energy(operator, loaded) == pytest.approx(qdd_energy(save(operator, tmp_path), text), abs=1e-10)
    if "--lower" in flags:
        assert [gate.name for gate in loaded.data if len(gate.qubits) > 1] == ["cx"] * cnots


@pytest.mark.parametrize("reader", READERS)
def test_idle_qubits_are_declared(reader: str) -> None:
    form, load = READERS[reader]
    assert load(qdd("convert", "nop", "--to", form, "--qubits", 3)).num_qubits == 3
