#!/usr/bin/env bash
# Prints the time and the peak memory of labelling a 6-qubit dataset, training on
# it for an epoch, and reporting on both. Needs GNU time.
#
#   bench/scale/run.sh ROWS [flags of qdd run]
set -euo pipefail
qdd=$(realpath "${QDD:-$(dirname "$0")/../../bin/qdd}")
rows=$1
store=$(mktemp -d)
trap 'rm -rf "$store"' EXIT

measure() {
  env time -f "$1, $rows rows: %e s, %U s user, %S s system, %M kB" -o "$store/time" \
    "$qdd" "${@:2}" --store "$store/out" >"$store/log" 2>&1 || cat "$store/log"
  cat "$store/time"
}

resource() { echo "{apiVersion: qdd.dev/v1alpha1, kind: $1, metadata: {name: scale}, spec: {$2}}"; }

resource CircuitDataset "hamiltonian: {tfim: {qubits: 6}}, size: $rows, vqe: {restarts: 0}" | measure dataset run -f - "${@:2}"
resource EnergyModel "datasetRef: {name: scale}, training: {epochs: 1}" | measure model run -f - "${@:2}"
(cd "$store" && measure report report)
