view_sources += files('scatter.c')
plot_sources += files('best-axes.c', 'choices.c', 'plane.c')
