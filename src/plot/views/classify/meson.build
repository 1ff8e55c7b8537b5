plot_sources += files(
  'class-plane.c',
  'confusion-matrix.c',
  'learning.c',
  'outcomes.c',
  'worksheet.c',
)
view_sources += files('confusion.c', 'predicted.c', 'roc.c')
overlay_sources += files('errors-overlay.c')
