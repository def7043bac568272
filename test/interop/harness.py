"""Runs the built qdd, and computes what Qiskit says it should print."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp, Statevector, pauli_basis

ROOT = Path(__file__).parents[2]
QDD = Path(os.environ.get("QDD", ROOT / "bin" / "qdd"))


def qdd(*args: object, stdin: str = "") -> str:
    done = subprocess.run([QDD, *map(str, args)], input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*args: object, stdin: str = "") -> str:
    done = subprocess.run([QDD, *map(str, args)], input=stdin, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def qdd_energy(hamiltonian: object, circuit: str, *flags: object) -> float:
    return float(json.loads(qdd("energy", hamiltonian, "-", "-o", "json", *flags, stdin=circuit))["energy"])


def qiskit_energy(operator: SparsePauliOp, circuit: QuantumCircuit) -> float:
    return float(Statevector(circuit).expectation_value(operator).real)


def generic_operator(qubits: int) -> SparsePauliOp:
    """Has every Pauli string, so that any change to a state changes its energy."""
    return SparsePauliOp(pauli_basis(qubits), np.random.default_rng(1).normal(size=4**qubits) / 2**qubits)


def save(operator: SparsePauliOp, folder: Path) -> Path:
    path = folder / "operator.txt"
    path.write_text(str(operator.to_list()))
    return path


def ising(qubits: int) -> SparsePauliOp:
    terms = [("ZZ", [q, q + 1], -1) for q in range(qubits - 1)] + [("X", [q], -1) for q in range(qubits)]
    return SparsePauliOp.from_sparse_list(terms, qubits)


def code_blocks(page: str) -> list[tuple[str, str]]:
    """Returns the language and the text of each fenced block in a page of the docs."""
    fenced = (ROOT / "docs" / page).read_text().split("```")[1::2]
    return [(block.partition("\n")[0], block.partition("\n")[2]) for block in fenced]
