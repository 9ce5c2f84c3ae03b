prompt_tests = %D%/test_commands.py %D%/test_editing.py %D%/test_guidance.py %D%/test_help.py \
    %D%/test_history.py %D%/test_interrupts.py %D%/test_results.py
TESTS += $(prompt_tests)
EXTRA_DIST += $(prompt_tests) %D%/terminal.py %D%/history-sample
