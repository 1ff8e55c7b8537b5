scheme_sources += files('pca.c', 'ica.c', 'nmf.c')
engine_sources += files('correlations.c', 'features.c', 'hals.c', 'project.c', 'projection.c')
