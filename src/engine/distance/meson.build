engine_sources += files('distances.c', 'nearest.c', 'points.c', 'space.c')
subdir('neighbours')
