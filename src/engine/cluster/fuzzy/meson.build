scheme_sources += files('fuzzy-c-means.c')
