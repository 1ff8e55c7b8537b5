engine_tests += files('lazy.c', 'neighbours.c', 'nnge.c', 'prototypes.c', 'voting.c')
