view_sources += files('support-confidence.c', 'rule-graph.c', 'lattice.c')
plot_sources += files('lattice-story.c', 'rule-text.c')
