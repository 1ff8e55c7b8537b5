engine_tests += files('attributes.c', 'checks.c', 'pipeline.c', 'rows.c', 'text.c', 'values.c')
