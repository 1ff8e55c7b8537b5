engine_sources += files('document.c', 'read-runs.c', 'read-tables.c', 'read.c', 'write.c')
