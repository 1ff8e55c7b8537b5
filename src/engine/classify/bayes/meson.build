engine_sources += files(
  'counting.c',
  'kernel-density.c',
  'naive-bayes-learn.c',
  'naive-bayes-score.c',
)
scheme_sources += files('naive-bayes.c')
