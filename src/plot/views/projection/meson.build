view_sources += files('scree.c', 'loadings.c', 'biplot.c', 'sources.c', 'parts.c', 'top-words.c')
plot_sources += files('patterns.c')
