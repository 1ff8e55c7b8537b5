plot_sources += files('clustering.c')
view_sources += files(
  'choose-k.c',
  'silhouette.c',
  'profiles.c',
  'versus-class.c',
  'cluster-rules.c',
  'compare.c',
)
overlay_sources += files('centres-overlay.c', 'hulls-overlay.c')
