engine_sources += files(
  'attribute.c',
  'builder.c',
  'column.c',
  'labels.c',
  'match.c',
  'records.c',
  'roles.c',
  'selection.c',
  'sorted.c',
  'sparse-rows.c',
  'statistics.c',
  'table.c',
)
