engine_sources += files('blas.c', 'factor.c', 'matrix.c', 'operand.c', 'svd.c')
