plot_sources += files('bar-chart.c', 'bars.c')
view_sources += files('distributions.c', 'histogram.c', 'ranking.c', 'before-after.c')
