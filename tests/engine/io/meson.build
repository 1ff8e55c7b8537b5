engine_tests += files(
  'archives.c',
  'arff.c',
  'cases.c',
  'delimited.c',
  'large.c',
  'limits.c',
  'other-text.c',
  'readings.c',
  'workbooks.c',
  'writing.c',
  'xrff.c',
)
