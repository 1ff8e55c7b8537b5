engine_tests += files()
