"""Measures the objectives other than a plain energy, and prints the tables of docs/benchmarks.md.

Usage: python bench/objectives/run.py [speed] [noise] [states] [compression]

Every energy and infidelity that it prints is computed by Qiskit or Aer, from the circuit that qdd gives.
Times are CPU time on one thread. `compression` reads the folder in QDD_THIRD_PARTY.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
os.environ["OMP_NUM_THREADS"] = "1"
sys.path.append(str(ROOT / "pkg/noise/testdata"))

import aer
import numpy as np
from qiskit import QuantumCircuit, transpile
from qiskit.quantum_info import SparsePauliOp, Statevector, random_statevector, state_fidelity

QDD = os.environ.get("QDD", ROOT / "bin/qdd")
LINE = ROOT / "examples/inputs/line6.json"
THIRD_PARTY_CIRCUITS = [
    "vqe_n4",
    "qnn_indep_qiskit_5",
    "qpeinexact_indep_qiskit_5",
    "portfoliovqe_indep_qiskit_5",
    "grover-v-chain_indep_qiskit_5",
]


def qdd(*args: object, stdin: str = "") -> tuple[str, float]:
    """Returns what a command prints on one thread, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(arg) for arg in (QDD, *args, "--workers", 1, "-o", "json")]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def search(*args: object) -> tuple[aer.Json, float]:
    output, seconds = qdd("search", *args)
    return json.loads(output), seconds


def table(*head: str) -> None:
    print()
    row(*head)
    row(*["---"] * len(head))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ising(qubits: int) -> list[dict[int, str]]:
    """Returns the terms of tfim:N, whose coefficients are all -1."""
    return [{q: "X"} for q in range(qubits)] + [{q: "Z", q + 1: "Z"} for q in range(qubits - 1)]


def aer_seconds(circuits: list[QuantumCircuit], backend: aer.Backend) -> float:
    """Returns Aer's time for one circuit: inside its simulator alone, with fusion on or off, whichever is less."""
    best = float("inf")
    for fusion in (True, False):
        start = time.process_time()
        result = backend.simulator.run(circuits, shots=1, fusion_enable=fusion, fusion_threshold=1).result()
        best = min(best, time.process_time() - start, sum(r.time_taken for r in result.results))
    return best / len(circuits)


def speed() -> None:
    table("Qubits", "Gates", "CNOTs", "Aer, energy", "qdd, energy", "Ratio", "qdd, energy and gradient")
    for qubits, repeats in ((4, 1000), (6, 300), (8, 30)):
        rng = random.Random(100 + qubits)
        properties = aer.random_properties(rng, qubits, 1)
        Path("device.json").write_text(json.dumps(properties))
        texts = [aer.random_circuit(rng, properties, 8 * qubits) for _ in range(20)]
        backend = aer.make_backend(properties)
        circuits = [aer.schedule(aer.lower(text, qubits), backend) for text in texts]
        terms = [("".join(term.values()), list(term), -1) for term in ising(qubits)]
        for circuit in circuits:
            circuit.save_expectation_value(SparsePauliOp.from_sparse_list(terms, qubits), range(qubits))
        theirs = aer_seconds(circuits, backend)
        # Neighbouring lines differ, so qdd reads and compiles every circuit afresh.
        lines = "\n".join(texts * repeats)
        ours, with_gradient = (
            qdd("energy", f"tfim:{qubits}", "-", "--device", "device.json", *flags, stdin=lines)[1] / (20 * repeats)
            for flags in ([], ["--gradient"])
        )
        cnots = np.mean([circuit.count_ops().get("cx", 0) for circuit in circuits])
        times = [f"{1e6 * seconds:,.0f} µs" for seconds in (theirs, ours, with_gradient)]
        row(qubits, 8 * qubits, f"{cnots:.0f}", times[0], times[1], f"{theirs / ours:.0f}", times[2])


def efficient_ansatzes(layers: int) -> list[str]:
    """Returns rotations on every qubit, and again after each layer of CNOTs, in the usual variants."""
    ladder = [(q + 1, q) for q in range(5)]
    ansatzes = []
    for rotations in (["RY"], ["RY", "RZ"]):
        turns = [f"{name}={q}=nop=nop" for q in range(6) for name in rotations]
        for pairs in (ladder, ladder[::-1], [pair[::-1] for pair in ladder[::-1]], ladder[::2] + ladder[1::2]):
            cnots = [f"CNOT={target}={control}=nop" for target, control in pairs]
            ansatzes.append("@".join(turns + (cnots + turns) * layers))
    return ansatzes


def noise() -> None:
    backend = aer.make_backend(json.loads(LINE.read_text()))

    def noisy(text: str) -> float:
        state = aer.simulate(text, backend)
        return -sum(aer.measured(state, backend, term) for term in ising(6))

    def optimised(texts: list[str], *flags: object) -> list[str]:
        output, _ = qdd("energy", "tfim:6", "-", "--device", LINE, "--optimize", *flags, stdin="\n".join(texts))
        return [json.loads(line)["circuit"] for line in output.splitlines()]

    aware, seconds = search("tfim:6", "--device", LINE)
    front = [design["circuit"] for design in search("tfim:6", "--coupling", "line")[0]["front"]]
    rivals = {
        "The noise-aware search": [aware["best"]["circuit"]],
        f"The best of the noiseless front's {len(front)} circuits": front,
        "The same, with their angles optimised under the noise": optimised(front),
    }
    for layers in range(1, 5):
        rivals[f"Hardware-efficient ansatz of depth {layers}"] = optimised(efficient_ansatzes(layers), "--restarts", 15)
    table("Circuit", "CNOTs", "Noisy energy", "Margin")
    ours = noisy(aware["best"]["circuit"])
    assert abs(ours - aware["best"]["energy"]) < 1e-9
    for name, texts in rivals.items():
        energy, text = min((noisy(text), text) for text in texts)
        row(name, text.count("CNOT"), f"{energy:.6f}", f"{energy - ours:.4f}")
    print(f"\nThe search took {seconds:.0f} s. Without noise its circuit gives {aware['best']['noiselessEnergy']:.6f}.")


def shortest(result: aer.Json, target: Statevector) -> tuple[object, str]:
    """Returns the CNOTs and the infidelity of the first circuit of a front that is within 1e-8, or else of its best."""
    design = next((d for d in result["front"] if d["infidelity"] <= 1e-8), result["best"])
    state = Statevector(aer.lower(design["circuit"], target.num_qubits))
    return design["cnots"], f"{max(0, 1 - state_fidelity(state, target)):.0e}"


def states() -> None:
    targets = {
        "GHZ, 6 qubits": Statevector(np.array([i in (0, 63) for i in range(64)]) / np.sqrt(2)),
        "W, 5 qubits": Statevector(np.array([i.bit_count() == 1 for i in range(32)]) / np.sqrt(5)),
    } | {f"Random, 3 qubits, seed {seed}": random_statevector(8, seed=seed) for seed in (1, 2, 3)}
    table("State", "CNOTs", "Infidelity", "Time")
    for name, target in targets.items():
        np.savetxt("state.txt", target.data)
        result, seconds = search("--state", "state.txt", "--qubit-order", "Qubit0Last")
        row(name, *shortest(result, target), f"{seconds:.1f} s")


def compression() -> None:
    if "QDD_THIRD_PARTY" not in os.environ:
        print("\nQDD_THIRD_PARTY is unset, so the comparison with the transpiler is skipped.")
        return
    table("Circuit", "CNOTs as given", "Qiskit, level 3", "qdd", "Infidelity", "Time")
    for name in THIRD_PARTY_CIRCUITS:
        path = Path(os.environ["QDD_THIRD_PARTY"], "qasm", name + ".qasm")
        circuit = QuantumCircuit.from_qasm_file(path).remove_final_measurements(inplace=False)
        given, theirs = (
            min(
                transpile(circuit, basis_gates=["u", "cx"], optimization_level=level, seed_transpiler=seed)
                .count_ops()
                .get("cx", 0)
                for seed in range(5)
            )
            for level in (0, 3)
        )
        result, seconds = search("--state", path)
        row(f"`{name}`", given, theirs, *shortest(result, Statevector(circuit)), f"{seconds:.0f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, noise, states, compression)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part_name in sys.argv[1:] or parts:
            parts[part_name]()
