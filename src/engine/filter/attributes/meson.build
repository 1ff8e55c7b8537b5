engine_sources += files('column-filter.c', 'label-values.c', 'suggest.c')
scheme_sources += files(
  'remove.c',
  'rename.c',
  'reorder.c',
  'change-type.c',
  'set-role.c',
  'merge-labels.c',
  'indicators.c',
  'join.c',
  'drop-constants.c',
  'information-gain.c',
)
