scheme_sources += files('apriori.c', 'predictive-apriori.c')
engine_sources += files(
  'accuracy.c',
  'baskets.c',
  'bits.c',
  'derive.c',
  'items.c',
  'itemsets.c',
  'miner.c',
  'rule-model.c',
  'search.c',
)
