plot_sources += files('bayes-arithmetic.c', 'network-graph.c', 'tree-path.c')
view_sources += files('bayes-tables.c', 'network.c', 'tree.c', 'words.c')
last_views += files('arithmetic.c')
