view_sources += files('density.c', 'box-plot.c', 'parallel.c', 'correlation.c')
plot_sources += files('heat-grid.c')
