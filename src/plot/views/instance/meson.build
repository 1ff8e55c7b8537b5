view_sources += files(
  'prototypes.c',
  'rectangles.c',
  'rectangle-rules.c',
  'weights.c',
  'neighbours.c',
  'best-k.c',
  'votes.c',
  'odds.c',
)
plot_sources += files('backdrop.c', 'ballot-sheet.c', 'query.c')
