engine_sources += files(
  'error.c',
  'i18n.c',
  'job.c',
  'memory.c',
  'number.c',
  'parallel.c',
  'random.c',
  'sort.c',
  'steps.c',
)
