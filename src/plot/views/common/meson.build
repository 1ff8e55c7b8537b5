plot_sources += files(
  'best-axes.c',
  'choices.c',
  'plane.c',
  'row-spans.c',
  'texts.c',
  'tree-figure.c',
  'tree-layout.c',
  'worksheet.c',
)
