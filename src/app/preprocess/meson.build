app_sources += files(
  'attribute-list.c',
  'attribute-model.c',
  'attribute-row.c',
  'attribute-summary.c',
  'brush.c',
  'filter-dialog.c',
  'filter-list.c',
  'generate-dialog.c',
  'paint-canvas.c',
  'paint-page.c',
  'preprocess-tab.c',
  'preview-dialog.c',
)
