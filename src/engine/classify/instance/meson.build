scheme_sources += files(
  'ibk.c',
  'ib1.c',
  'ib2.c',
  'ib3.c',
  'ib4.c',
  'ib5.c',
  'kstar.c',
  'lbr.c',
  'lwl.c',
  'nnge.c',
)
engine_sources += files(
  'ballot.c',
  'boxes.c',
  'kstar-similarity.c',
  'lazy-model.c',
  'nnge-learn.c',
  'prototype-learn.c',
  'prototype-store.c',
  'prototypes.c',
  'voting.c',
  'weka-search.c',
)
