view_sources += files('matrix.c', 'scatter.c')
plot_sources += files('best-axes.c', 'choices.c', 'plane.c')
