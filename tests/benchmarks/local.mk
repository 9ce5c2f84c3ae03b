EXTRA_DIST += %D%/peers.py %D%/plot %D%/workloads

.PHONY: bench-peers
bench-peers: dotbc
	$(PYTHON) $(srcdir)/%D%/peers.py ./dotbc
