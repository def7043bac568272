"""Noisy energies from Qiskit Aer's density-matrix simulator.

Run as a script, it prints aer.jsonl: random circuits, devices and Hamiltonians
with their energies. Qiskit does the scheduling, and Aer makes the channels from
the reported errors, so neither rule is taken from the code under test.
"""

import json
import random
from dataclasses import dataclass
from typing import Any

import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit import Delay
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.providers import QubitProperties
from qiskit.quantum_info import DensityMatrix, Kraus
from qiskit.transpiler import InstructionProperties, PassManager, Target
from qiskit.transpiler.passes import ALAPScheduleAnalysis, PadDelay
from qiskit_aer import AerSimulator
from qiskit_aer.noise import NoiseModel, QuantumError, RelaxationNoisePass
from qiskit_aer.noise.device import basic_device_gate_errors

Json = dict[str, Any]

NANOSECOND = 1e-9
PULSED = ["x", "y", "h", "sx", "rx", "ry"]
VIRTUAL = ["z", "s", "sdg", "t", "tdg", "rz"]
PAIRED = ["cnot", "cz", "crx", "cry", "crz", "xx", "xy", "xz", "yy", "yz", "zz"]
FIXED = {"x", "y", "z", "h", "s", "sdg", "t", "tdg", "sx", "cnot", "cz"}
GATES = get_standard_gate_name_mapping()


@dataclass
class Backend:
    """A device's properties, as Qiskit and Aer model them."""

    target: Target
    simulator: AerSimulator
    # confusion[q][read][held] is the chance of reading a bit of qubit q.
    confusion: list[Any]


def figures(parameters: list[Json]) -> dict[str, float]:
    """Returns a list of parameters by name, with times in seconds."""
    units = {"us": 1e-6, "ns": NANOSECOND, "": 1.0}
    return {p["name"]: p["value"] * units[p["unit"]] for p in parameters}


def make_backend(properties: Json) -> Backend:
    """Gives every pulsed gate the figures of SX, and each edge both directions."""
    qubits = [figures(q) for q in properties["qubits"]]
    target = Target(
        num_qubits=len(qubits),
        dt=NANOSECOND,
        qubit_properties=[QubitProperties(q["T1"], q["T2"]) for q in qubits],
    )
    listed = {}
    for gate in properties["gates"]:
        f = figures(gate["parameters"])
        listed[tuple(gate["qubits"])] = InstructionProperties(f["gate_length"], f["gate_error"])
    singles = {on: p for on, p in listed.items() if len(on) == 1}
    pairs = {on: p for on, p in listed.items() if len(on) == 2}
    for name in PULSED:
        target.add_instruction(GATES[name], singles)
    for name in VIRTUAL:
        free = dict.fromkeys(singles, InstructionProperties(0, 0))
        target.add_instruction(GATES[name], free)
    target.add_instruction(GATES["delay"], dict.fromkeys(singles))
    if pairs:
        reverse = {on[::-1]: p for on, p in pairs.items()}
        target.add_instruction(GATES["cx"], reverse | pairs)
    model = NoiseModel()
    for name, on, error in basic_device_gate_errors(target=target):
        # Given a mixture, Aer drops its least likely terms, and with them up to 1e-8 of the trace.
        model.add_quantum_error(QuantumError(Kraus(error.to_quantumchannel())), name, on)
    simulator = AerSimulator(method="density_matrix", noise_model=model, max_parallel_threads=1)
    misread = [(q["prob_meas1_prep0"], q["prob_meas0_prep1"]) for q in qubits]
    confusion = [np.array([[1 - a, b], [a, 1 - b]]) for a, b in misread]
    return Backend(target, simulator, confusion)


def lower(text: str, qubits: int) -> QuantumCircuit:
    """Spells out QCIRC text in CNOTs and one-qubit gates, as docs/objectives.md does."""
    c = QuantumCircuit(qubits)

    def basis(axis: str, q: int, back: bool) -> None:
        names = {"x": ["h"], "y": ["h", "s"] if back else ["sdg", "h"], "z": []}
        for name in names[axis]:
            getattr(c, name)(q)

    for gate in text.lower().split("@"):
        name, first, second, last = gate.split("=")
        t, angles = int(first), [] if last == "nop" else [float(last)]
        if second == "nop":
            getattr(c, name)(*angles, t)
            continue
        k = int(second)
        around = {"cz": [("x", t)], "crx": [("x", t)]}.get(name, [])
        if name[0] != "c":
            around = [(name[0], t), (name[1], k)]
        for axis, q in around:
            basis(axis, q, back=False)
        if name in FIXED:
            c.cx(k, t)
        elif name[0] == "c":
            for sign in (1, -1):
                (c.ry if name == "cry" else c.rz)(sign * angles[0] / 2, t)
                c.cx(k, t)
        else:
            c.cx(t, k)
            c.rz(angles[0], k)
            c.cx(t, k)
        for axis, q in around:
            basis(axis, q, back=True)
    return c


def schedule(circuit: QuantumCircuit, backend: Backend) -> QuantumCircuit:
    """Runs every gate as late as it can, with relaxation in the waits."""
    target = backend.target
    t1s = [q.t1 for q in target.qubit_properties]
    t2s = [min(q.t2, 2 * q.t1) for q in target.qubit_properties]
    padding = PassManager([ALAPScheduleAnalysis(target=target), PadDelay(target=target)])
    relaxation = RelaxationNoisePass(t1s, t2s, dt=NANOSECOND, op_types=Delay)
    return relaxation(padding.run(circuit))


def simulate(text: str, backend: Backend) -> DensityMatrix:
    """Returns the state in which QCIRC text leaves the device."""
    circuit = schedule(lower(text, backend.target.num_qubits), backend)
    circuit.save_density_matrix()
    return backend.simulator.run(circuit, shots=1).result().data()["density_matrix"]


def measured(state: DensityMatrix, backend: Backend, paulis: dict[int, str]) -> float:
    """Returns the mean of a Pauli string, from the chances of the bits as read."""
    turn = QuantumCircuit(state.num_qubits)
    for q, pauli in paulis.items():
        if pauli == "Y":
            turn.sdg(q)
        if pauli != "Z":
            turn.h(q)
    signs = np.ones(1)
    for q, confusion in enumerate(backend.confusion):
        signs = np.kron(np.array([1, -1 if q in paulis else 1]) @ confusion, signs)
    return float(signs @ state.evolve(turn).probabilities())


def parameter(name: str, value: float, unit: str = "") -> Json:
    """Returns one figure as Qiskit's properties hold it."""
    return {"name": name, "unit": unit, "value": float(f"{value:.4g}")}


def random_properties(rng: random.Random, qubits: int, strength: float) -> Json:
    """Returns a connected device. A strength of 1 is about today's hardware."""

    def gate(name: str, on: list[int], error: float, length: int) -> Json:
        error = min(0.95, strength * rng.uniform(0, error))
        parameters = [
            parameter("gate_error", error),
            parameter("gate_length", rng.randint(length // 3, length), "ns"),
        ]
        return {"gate": name, "qubits": on, "parameters": parameters}

    edges = {(q, rng.randrange(q)) for q in range(1, qubits)}
    edges |= {(a, b) for a in range(qubits) for b in range(a) if rng.random() < 0.2}
    edges |= {(b, a) for a, b in sorted(edges) if rng.random() < 0.3}
    gates = [gate("sx", [q], 0.002, 60) for q in range(qubits)]
    gates += [gate("cx", list(edge), 0.03, 600) for edge in sorted(edges)]
    return {
        "gates": gates,
        "qubits": [
            [
                parameter("T1", rng.uniform(30, 200) / strength, "us"),
                parameter("T2", rng.uniform(30, 200) / strength, "us"),
                parameter("prob_meas1_prep0", rng.uniform(0, 0.03)),
                parameter("prob_meas0_prep1", rng.uniform(0, 0.08)),
            ]
            for _ in range(qubits)
        ],
    }


def random_circuit(rng: random.Random, properties: Json, gates: int) -> str:
    """Returns QCIRC text over every gate, of which one in four has two qubits."""
    edges = [g["qubits"] for g in properties["gates"] if len(g["qubits"]) == 2]
    parts = []
    for _ in range(gates):
        if edges and rng.random() < 0.25:
            name, on = rng.choice(PAIRED), rng.sample(rng.choice(edges), 2)
        else:
            name = rng.choice(PULSED + VIRTUAL + ["rx", "ry"] * 2)
            on = [rng.randrange(len(properties["qubits"])), "nop"]
        angle = "nop" if name in FIXED else round(rng.uniform(-4, 4), 3)
        parts.append(f"{name.upper()}={on[0]}={on[1]}={angle}")
    return "@".join(parts)


def random_case(seed: int) -> Json:
    """Returns a case on 1 to 8 qubits. Every fifth has noise far beyond any real."""
    rng, qubits = random.Random(seed), 1 + seed % 8
    properties = random_properties(rng, qubits, 40 if seed % 5 == 0 else 1)
    circuit = random_circuit(rng, properties, rng.randint(3 * qubits, 10 * qubits))
    backend = make_backend(properties)
    state = simulate(circuit, backend)
    terms, energy = [], 0.0
    for _ in range(12):
        on = sorted(rng.sample(range(qubits), rng.randint(1, min(qubits, 4))))
        paulis = {q: rng.choice("XYZ") for q in on}
        weight = round(rng.uniform(-1, 1), 3)
        terms.append(f"{weight} [{' '.join(f'{p}{q}' for q, p in paulis.items())}]")
        energy += weight * measured(state, backend, paulis)
    hamiltonian = " + ".join(terms)
    return {
        "circuit": circuit,
        "hamiltonian": hamiltonian,
        "properties": properties,
        "energy": energy,
    }


if __name__ == "__main__":
    for case in range(50):
        print(json.dumps(random_case(case), separators=(",", ":")))
