scheme_sources += files('apriori.c', 'predictive-apriori.c', 'tertius.c')
engine_sources += files(
  'accuracy.c',
  'baskets.c',
  'bits.c',
  'clauses.c',
  'derive.c',
  'items.c',
  'itemsets.c',
  'lattice.c',
  'levels.c',
  'miner.c',
  'query.c',
  'rule-model.c',
  'rule-state.c',
  'search.c',
)
