engine_sources += files(
  'error.c',
  'job.c',
  'memory.c',
  'number.c',
  'parallel.c',
  'random.c',
  'sort.c',
  'steps.c',
)
