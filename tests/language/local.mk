language_tests = %D%/test_cases.py %D%/test_transcripts.py %D%/test_against_gnu.py \
	%D%/test_strictness.py %D%/test_limits.py %D%/test_saved_input.py %D%/test_faults.py \
	%D%/test_long_expressions.py %D%/test_sharing.py %D%/test_commands.py
TESTS += $(language_tests)
EXTRA_DIST += $(language_tests) %D%/programs.py %D%/cases %D%/commands %D%/transcripts
