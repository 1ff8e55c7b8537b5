scheme_sources += files('kmeans.c')
engine_sources += files('centre-model.c', 'centres.c', 'lloyd.c', 'seeding.c')
