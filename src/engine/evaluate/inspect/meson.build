engine_sources += files('alignment.c', 'naming.c', 'portraits.c', 'profiles.c', 'sweep.c')
scheme_sources += files('add-clusters.c')
