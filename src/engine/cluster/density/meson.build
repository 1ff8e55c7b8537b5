scheme_sources += files('dbscan.c')
