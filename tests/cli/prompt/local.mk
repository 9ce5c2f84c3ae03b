prompt_tests = %D%/test_editing.py %D%/test_guidance.py %D%/test_history.py %D%/test_interrupts.py
TESTS += $(prompt_tests)
EXTRA_DIST += $(prompt_tests) %D%/terminal.py %D%/history-sample
