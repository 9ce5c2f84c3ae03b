TESTS += %D%/test_powmod.py
EXTRA_DIST += %D%/test_powmod.py
