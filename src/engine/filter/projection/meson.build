scheme_sources += files('pca.c')
engine_sources += files('features.c', 'hals.c', 'project.c', 'projection.c')
