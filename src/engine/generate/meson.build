engine_sources += files(
  'baskets.c',
  'blobs.c',
  'curves.c',
  'draws.c',
  'generator.c',
  'mixture.c',
  'painting.c',
  'signals.c',
)
