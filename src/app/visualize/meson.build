app_sources += files(
  'best-axes-button.c',
  'overlay-chooser.c',
  'projection-chooser.c',
  'selected-rows.c',
  'visualize-tab.c',
)
