engine_sources += files(
  'model.c',
  'option.c',
  'pipeline.c',
  'report-json.c',
  'report-text.c',
  'report.c',
  'scheme.c',
  'settings.c',
  'state.c',
  'weka.c',
)
