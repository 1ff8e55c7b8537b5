engine_sources += files('gatherer.c', 'kd-tree.c', 'neighbours.c', 'postings.c', 'sieve.c')
