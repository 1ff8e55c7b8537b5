scheme_sources += files('ibk.c', 'ib1.c')
engine_sources += files('lazy-model.c', 'voting.c', 'weka-search.c')
