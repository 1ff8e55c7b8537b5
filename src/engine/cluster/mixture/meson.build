scheme_sources += files('em.c', 'autoclass.c', 'density-wrapper.c', 'mixture-fill.c')
engine_sources += files(
  'layout.c',
  'mixture-model.c',
  'mixture.c',
  'outputs.c',
  'pass.c',
  'search.c',
  'starts.c',
  'stored-mixture.c',
  'sums.c',
  'training.c',
)
