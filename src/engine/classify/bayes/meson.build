engine_sources += files(
  'counting.c',
  'kernel-density.c',
  'naive-bayes-learn.c',
  'naive-bayes-score.c',
  'network-inference.c',
  'network-search.c',
  'network-state.c',
  'word-model.c',
)
scheme_sources += files(
  'naive-bayes.c',
  'multinomial-bayes.c',
  'complement-bayes.c',
  'aode.c',
  'bayes-net.c',
)
