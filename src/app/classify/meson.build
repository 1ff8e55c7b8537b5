app_sources += files(
  'class-row.c',
  'classify-tab.c',
  'comparison-page.c',
  'predictions-page.c',
  'query-fields.c',
  'query-inspector.c',
)
