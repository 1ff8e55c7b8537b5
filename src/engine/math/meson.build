engine_sources += files('kernels.c')
subdir('algebra')
subdir('distributions')
