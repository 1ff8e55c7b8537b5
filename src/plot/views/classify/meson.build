plot_sources += files(
  'class-plane.c',
  'confusion-matrix.c',
  'learning.c',
  'outcomes.c',
  'regions.c',
  'stand-ins.c',
)
view_sources += files('confusion.c', 'predicted.c')
overlay_sources += files('decisions-overlay.c', 'errors-overlay.c')

# These tabs follow the models' own.
last_views += files('boundary.c', 'roc.c')
