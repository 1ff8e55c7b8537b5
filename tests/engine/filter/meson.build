engine_tests += files('attributes.c', 'checks.c', 'generators.c', 'pipeline.c', 'rows.c', 'text.c', 'values.c')
