plot_sources += files('points.c', 'raster.c')
