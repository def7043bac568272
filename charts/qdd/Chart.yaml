apiVersion: v2
name: qdd
description: Designs quantum circuits by Quantum Deep Dreaming, as Jobs on a cluster
type: application
version: 0.1.0
appVersion: dev
# Jobs need backoffLimitPerIndex and podFailurePolicy, which are stable from 1.33.
kubeVersion: ">=1.33.0-0"
annotations:
  artifacthub.io/license: Apache-2.0
