engine_sources += files('nearest.c', 'points.c', 'space.c')
subdir('neighbours')
