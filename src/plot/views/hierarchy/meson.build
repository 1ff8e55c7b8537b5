view_sources += files('concepts.c')
plot_sources += files('row-spans.c', 'tree-figure.c', 'tree-layout.c')
