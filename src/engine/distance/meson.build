engine_sources += files('distances.c', 'distinct.c', 'missing.c', 'nearest.c', 'points.c', 'space.c')
subdir('neighbours')
engine_sources += files('stored-points.c')
