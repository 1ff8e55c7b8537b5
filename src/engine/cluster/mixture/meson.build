scheme_sources += files('em.c', 'autoclass.c', 'density-wrapper.c', 'mixture-fill.c')
engine_sources += files(
  'expectation.c',
  'layout.c',
  'mixture-model.c',
  'mixture.c',
  'search.c',
  'starts.c',
  'training.c',
)
