engine_sources += files('cell-filter.c', 'row-filter.c')
scheme_sources += files(
  'keep-where.c',
  'keep-rows.c',
  'mark-rows.c',
  'sample.c',
  'shuffle.c',
  'drop-duplicates.c',
  'drop-missing.c',
  'label-noise.c',
  'edit-cell.c',
)
