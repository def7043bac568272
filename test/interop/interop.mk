# The checks that need Python, which micromamba installs outside the repository.

PYTHON_ENV ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/qdd/python
PYTHON_SOURCES = $(shell git ls-files '*.py')

.PHONY: python interop lint-python

python: ## Install the Python tools, unless they are up to date
	@cmp -s test/interop/environment.yml $(PYTHON_ENV)/environment.yml || { \
		micromamba create -qy -p $(PYTHON_ENV) -f test/interop/environment.yml && \
		cp test/interop/environment.yml $(PYTHON_ENV)/; }

interop: build python ## Test against Qiskit, OpenFermion, pandas and DuckDB, run the tutorial, and open the report in Chromium
	$(PYTHON_ENV)/bin/pytest -q test/interop
	go test -tags interop -run Chromium ./internal/report

lint-python: python ## Run ruff and mypy
	$(PYTHON_ENV)/bin/ruff check $(PYTHON_SOURCES)
	$(PYTHON_ENV)/bin/ruff format --check $(PYTHON_SOURCES)
	$(PYTHON_ENV)/bin/mypy $(PYTHON_SOURCES)
