view_sources += files('dendrogram.c', 'concepts.c', 'k-distance.c', 'optima.c')
overlay_sources += files('spanning-tree-overlay.c')
plot_sources += files(
  'branches.c',
  'centre-handles.c',
  'cut-line.c',
)
