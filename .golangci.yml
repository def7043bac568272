version: "2"
run:
  build-tags: [e2e, faults, scale, interop]
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        library:
          files: ["**/pkg/qcirc/**", "**/pkg/pauli/**", "**/pkg/device/**", "**/pkg/ket/**", "**/pkg/sim/**", "**/pkg/noise/**", "**/pkg/train/**", "**/pkg/dream/**", "**/pkg/search/**", "**/pkg/device/**", "**/pkg/ket/**", "**/pkg/noise/**"]
          deny:
            - {pkg: k8s.io, desc: the library knows nothing of Kubernetes}
            - {pkg: sigs.k8s.io, desc: the library knows nothing of Kubernetes}
            - {pkg: qdd.dev/qdd/api, desc: the library knows nothing of Kubernetes}
            - {pkg: qdd.dev/qdd/pkg/plan, desc: the library knows nothing of Kubernetes}
            - {pkg: qdd.dev/qdd/pkg/store, desc: the library knows nothing of storage}
        operator:
          files: ["**/api/**", "**/controllers/**", "**/cmd/operator/**", "**/pkg/plan/**", "!$test"]
          deny:
            - {pkg: qdd.dev/qdd/pkg/store, desc: the operator never opens the store}
            - {pkg: qdd.dev/qdd/pkg/task, desc: the operator links no numerics}
            - {pkg: qdd.dev/qdd/pkg/sim, desc: the operator links no numerics}
            - {pkg: qdd.dev/qdd/pkg/train, desc: the operator links no numerics}
            - {pkg: qdd.dev/qdd/pkg/dream, desc: the operator links no numerics}
            - {pkg: qdd.dev/qdd/pkg/search, desc: the operator links no numerics}
            - {pkg: qdd.dev/qdd/pkg/noise, desc: the operator links no numerics}
        storage:
          files: ["$all", "!**/pkg/store/**", "!$test"]
          deny:
            - {pkg: github.com/apache/arrow, desc: only pkg/store knows Parquet}
            - {pkg: gocloud.dev, desc: only pkg/store knows buckets}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [qdd.dev/qdd]
