engine_sources += files(
  'comparison.c',
  'evaluation.c',
  'learning-curve.c',
  'predictions.c',
  'roc.c',
  'scores.c',
)
