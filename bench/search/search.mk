# The search's benchmarks. Set QDD_THIRD_PARTY for the rows of published Hamiltonians.

SEARCH_CIRCUITS = bin/search-circuits.jsonl

.PHONY: bench-search bench-search-fronts

bench-search: build python ## Run each search to its goal, compare the strategies, and confirm the circuits with Qiskit
	rm -f $(SEARCH_CIRCUITS)
	go run ./bench/search -save $(SEARCH_CIRCUITS) table
	go run ./bench/search -save $(SEARCH_CIRCUITS) shortest
	go run ./bench/search compare
	$(PYTHON_ENV)/bin/python bench/search/confirm.py $(SEARCH_CIRCUITS)

bench-search-fronts: build python ## Search three large problems for ten minutes each
	rm -f $(SEARCH_CIRCUITS)
	go run ./bench/search -save $(SEARCH_CIRCUITS) fronts
	$(PYTHON_ENV)/bin/python bench/search/confirm.py $(SEARCH_CIRCUITS)
