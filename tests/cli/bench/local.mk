TESTS += %D%/test_bench.py
EXTRA_DIST += %D%/test_bench.py
