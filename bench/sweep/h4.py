"""Sweeps linear H4 over 8 bond lengths with one shared structure, and checks each circuit with Qiskit and PySCF.

Usage: python bench/sweep/h4.py [further flags of qdd search]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from openfermion import InteractionOperator, QubitOperator, get_fermion_operator, jordan_wigner
from openfermion.chem.molecular_data import spinorb_from_spatial
from pyscf import ao2mo, fci, gto, scf
from qiskit import qasm2
from qiskit.quantum_info import SparsePauliOp, Statevector

QDD = Path(__file__).parents[2] / "bin" / "qdd"
LENGTHS = [round(float(length), 3) for length in np.linspace(0.8, 2.5, 8)]


def molecule(length: float) -> tuple[QubitOperator, float]:
    """Returns the STO-3G Hamiltonian, and the energy of its lowest singlet."""
    mol = gto.M(atom=[("H", (0, 0, i * length)) for i in range(4)], basis="sto-3g", verbose=0)
    field = scf.RHF(mol).run()
    one = field.mo_coeff.T @ field.get_hcore() @ field.mo_coeff
    two = ao2mo.restore(1, ao2mo.kernel(mol, field.mo_coeff), 4).transpose(0, 2, 3, 1)
    one, two = spinorb_from_spatial(one, two)
    operator = jordan_wigner(get_fermion_operator(InteractionOperator(mol.energy_nuc(), one, two / 2)))
    return operator, float(fci.FCI(field, singlet=True).kernel()[0])


def qdd(folder: Path, *args: str) -> str:
    return subprocess.run([QDD, *args], cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, molecules = Path(name), {length: molecule(length) for length in LENGTHS}
        for length, (operator, _) in molecules.items():
            (folder / f"h4_{length}.txt").write_text(str(operator))
        start = time.perf_counter()
        files = [f"h4_{length}.txt" for length in LENGTHS]
        flags = ["--shared-structure", "--target-error", "1.6e-3", "-o", "json", *sys.argv[1:]]
        result = json.loads(qdd(folder, "search", "--sweep", *files, *flags))
        seconds = time.perf_counter() - start

        print("| Bond length, Å | CNOTs | Error to the FCI singlet | ⟨S²⟩ |\n|---|---|---|---|")
        structures = set()
        for point in result["points"]:
            operator, singlet = molecules[point["at"]]
            terms = [("".join(p for _, p in t), [q for q, _ in t], c) for t, c in operator.terms.items()]
            circuit = qasm2.loads(qdd(folder, "export", "--at", str(point["at"])))
            energy = Statevector(circuit).expectation_value(SparsePauliOp.from_sparse_list(terms, 8)).real
            structures.add(tuple((gate.name, *(circuit.find_bit(q).index for q in gate.qubits)) for gate in circuit))
            cnots = circuit.count_ops()["cx"]
            print(f"| {point['at']} | {cnots} | {energy - singlet:.1e} | {point['spinSquared']:.4f} |")
        print(f"\n{len(structures)} structure, {result['labels']:,} labels, {seconds:.0f} s,", end=" ")
        print(f"non-parallelity error {result['nonParallelityError']:.1e}")


if __name__ == "__main__":
    main()
