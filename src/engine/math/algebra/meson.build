engine_sources += files('blas.c', 'block-product.c', 'factor.c', 'matrix.c', 'operand.c', 'svd.c')
