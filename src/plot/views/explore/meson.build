view_sources += files('density.c', 'box-plot.c', 'parallel.c', 'correlation.c', 'heat-map.c')
plot_sources += files('heat-grid.c', 'likeness.c', 'row-tree.c')
