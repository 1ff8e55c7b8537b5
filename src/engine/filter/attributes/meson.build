engine_sources += files('column-filter.c')
scheme_sources += files('set-role.c', 'indicators.c')
