scheme_sources += files(
  'agglomerative.c',
  'mst-divisive.c',
  'bisecting-kmeans.c',
  'kmeans-join.c',
  'cobweb.c',
)
engine_sources += files(
  'concept-tree.c',
  'concept.c',
  'gap-groups.c',
  'hierarchy-model.c',
  'hierarchy-steps.c',
  'hierarchy.c',
  'linkage.c',
  'mean-groups.c',
  'row-pool.c',
  'spanning-tree.c',
  'stored-hierarchy.c',
)
