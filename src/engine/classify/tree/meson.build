engine_sources += files(
  'c45-grow.c',
  'c45-lists.c',
  'c45-prune.c',
  'c45-route.c',
  'c45-state.c',
  'ranking.c',
  'stump-search.c',
  'tree-report.c',
  'tree.c',
)
scheme_sources += files('decision-tree.c', 'decision-stump.c')
