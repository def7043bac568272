# The simulator's peers that install as packages.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - qiskit=2.5.2
  - qiskit-aer=0.17.2=cpu*
  - scipy
