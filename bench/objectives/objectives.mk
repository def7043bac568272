.PHONY: bench-objectives

bench-objectives: build python ## Compare noisy energies with Aer, and prepared states with Qiskit's transpiler
	$(PYTHON_ENV)/bin/python -B bench/objectives/run.py
