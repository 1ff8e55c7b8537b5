view_sources += files('parallel.c')
