"""Recomputes with Qiskit the energy and the CNOT count of each circuit that bench/search saved.

Usage: confirm.py FILE
"""

import json
import re
import sys
from pathlib import Path

from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp, Statevector

TOLERANCE = 1e-9


def hamiltonian(name: str) -> SparsePauliOp:
    """Builds tfim:N, or reads a file as OpenFermion prints it."""
    terms: list[tuple[str, list[int], float]] = []
    if name.startswith("tfim:"):
        qubits = int(name.removeprefix("tfim:"))
        terms += [("ZZ", [q, q + 1], -1.0) for q in range(qubits - 1)]
        terms += [("X", [q], -1.0) for q in range(qubits)]
    else:
        for coefficient, string in re.findall(r"(\S+) \[(.*)\]", Path(name).read_text()):
            factors = string.split()
            terms.append(("".join(f[0] for f in factors), [int(f[1:]) for f in factors], float(coefficient)))
    return SparsePauliOp.from_sparse_list(terms, 1 + max(q for _, qubits, _ in terms for q in qubits))


def circuit(text: str, qubits: int) -> QuantumCircuit:
    """Reads QCIRC text in the default gates of a real Hamiltonian."""
    result = QuantumCircuit(qubits)
    for gate in text.split("@"):
        match gate.split("="):
            case ["RY", target, "nop", angle]:
                result.ry(float(angle), int(target))
            case ["CNOT", target, control, "nop"]:
                result.cx(int(control), int(target))
            case _:
                sys.exit(f"unexpected gate {gate}")
    return result


def main() -> None:
    misses = []
    for line in Path(sys.argv[1]).read_text().splitlines():
        saved = json.loads(line)
        operator = hamiltonian(saved["hamiltonian"])
        built = circuit(saved["circuit"], operator.num_qubits)
        energy, cnots = Statevector(built).expectation_value(operator).real, built.count_ops().get("cx", 0)
        misses.append(abs(energy - saved["energy"]))
        if misses[-1] > TOLERANCE or cnots != saved["cnots"]:
            sys.exit(f"Qiskit gives {energy} and {cnots} CNOTs for {line}")
    print(f"Qiskit confirms {len(misses)} circuits, to {max(misses):.0e}")


if __name__ == "__main__":
    main()
