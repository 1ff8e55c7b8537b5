plot_sources += files('cloud.c', 'marking.c', 'points.c', 'raster.c')
