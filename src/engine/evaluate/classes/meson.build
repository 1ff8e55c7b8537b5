engine_sources += files(
  'comparison.c',
  'evaluation.c',
  'folds.c',
  'learning-curve.c',
  'predictions.c',
  'roc.c',
  'scores.c',
)
