scheme_sources += files('fuzzy-c-means.c')
engine_sources += files('fuzzy-model.c', 'fuzzy-pass.c')
