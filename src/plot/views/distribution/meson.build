plot_sources += files('bar-chart.c', 'bars.c', 'painting-chart.c')
view_sources += files('distributions.c', 'histogram.c', 'ranking.c', 'before-after.c')
