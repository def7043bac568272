# The tools that qdd's users bring, and the checkers of this folder's Python.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - qiskit=2.5.2
  - qiskit-aer=0.17.2=cpu*
  - openfermion=1.7.1
  - pyscf=2.14.0
  - pandas=3.0.6
  - pyarrow=25.0.0
  - python-duckdb=1.5.1
  - pytest=9.1.1
  - ruff=0.16.9
  - mypy=1.20.0
