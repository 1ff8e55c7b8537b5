engine_sources += files('row-filter.c')
scheme_sources += files('keep-rows.c', 'sample.c')
