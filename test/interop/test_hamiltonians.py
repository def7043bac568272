"""Operators as Qiskit and OpenFermion print them have the same energy in qdd."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import openfermion
import pandas as pd
import pytest
from harness import generic_operator, qdd, qdd_energy, qiskit_energy, refusal
from qiskit import qasm2
from qiskit.circuit.library import efficient_su2
from qiskit.quantum_info import SparsePauliOp


def to_openfermion(operator: SparsePauliOp) -> openfermion.QubitOperator:
    total = openfermion.QubitOperator()
    for letters, qubits, coefficient in operator.to_sparse_list():
        total += openfermion.QubitOperator(tuple(zip(qubits, letters, strict=True)), complex(coefficient))
    return total


def to_table(operator: SparsePauliOp) -> pd.DataFrame:
    return pd.DataFrame({"pauli": operator.paulis.to_labels(), "coefficient": operator.coeffs.real})


ORDER = ["--qubit-order", "Qubit0Last"]
PRINTERS: dict[str, tuple[Callable[[SparsePauliOp], object], list[str]]] = {
    "print": (str, []),
    "to_list": (SparsePauliOp.to_list, []),
    "to_sparse_list": (SparsePauliOp.to_sparse_list, []),
    "openfermion": (to_openfermion, []),
    "to_csv": (lambda operator: to_table(operator).to_csv(), ORDER),
    "to_csv, German": (lambda operator: to_table(operator).to_csv(sep=";", decimal=",", index=False), ORDER),
    "to_string": (lambda operator: to_table(operator).to_string(index=False), ORDER),
    "json": (lambda operator: json.dumps({p: c.real for p, c in operator.to_list()}, indent=2), ORDER),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_printouts(printer: str, tmp_path: Path) -> None:
    operator = generic_operator(3)
    # Printing keeps only so many digits.
    operator.coeffs = operator.coeffs.round(5)
    ansatz = efficient_su2(3)
    circuit = ansatz.assign_parameters(np.random.default_rng(6).uniform(-3, 3, ansatz.num_parameters))
    show, flags = PRINTERS[printer]
    path = tmp_path / "operator.txt"
    path.write_text(str(show(operator)))
    assert qdd_energy(path, qasm2.dumps(circuit), *flags) == pytest.approx(qiskit_energy(operator, circuit), abs=1e-10)
    if flags:
        assert "--qubit-order" in refusal("exact", path)


def test_a_printout_cut_short_is_refused() -> None:
    assert "NumPy left out" in refusal("exact", "-", stdin=str(generic_operator(5)))


def test_a_fermionic_operator_is_refused() -> None:
    assert "jordan_wigner" in refusal("exact", "-", stdin=str(openfermion.fermi_hubbard(2, 1, 1.0, 4.0)))


def test_heisenberg_grid() -> None:
    edges = [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [0, 3], [1, 4], [2, 5]]
    terms = [(letters, edge, weight) for edge in edges for letters, weight in [("XX", 2), ("YY", 2), ("ZZ", 1)]]
    matrix = SparsePauliOp.from_sparse_list(terms + [("Z", [q], 3) for q in range(6)], 6).to_matrix()
    result = json.loads(qdd("exact", "heisenberg:2x3,periodic,coupling=2,anisotropy=0.5,field=3", "-o", "json"))
    assert result["groundEnergy"] == pytest.approx(np.linalg.eigvalsh(matrix)[0], abs=1e-9)
