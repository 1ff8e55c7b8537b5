engine_sources += files('duplicates.c', 'gatherer.c', 'kd-tree.c', 'neighbours.c', 'postings.c', 'sieve.c')
