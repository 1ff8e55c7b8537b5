scheme_sources += files('kmeans.c', 'farthest-first.c')
engine_sources += files(
  'centre-model.c',
  'centres.c',
  'lloyd.c',
  'placed-centres.c',
  'seeding.c',
  'starts.c',
)
