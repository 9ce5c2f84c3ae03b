TESTS += %D%/test_pi.py
EXTRA_DIST += %D%/test_pi.py %D%/pi-checks.txt
