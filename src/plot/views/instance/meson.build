plot_sources += files('query.c')
