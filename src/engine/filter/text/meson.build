engine_sources += files('corpus.c', 'documents.c', 'vocabulary.c')
scheme_sources += files('word-vectors.c', 'pairs-to-baskets.c')
