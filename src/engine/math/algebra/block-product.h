/* A product too thin for BLAS, which would spend its time packing. */
#pragma once

#include "engine/math/algebra/matrix.h"

/* Adds the transpose of a block of rows (see math/kernels.h) times @thin, which is stored row by
 * row and has at most as many rows, to the @dimensions rows of @sums. Meanwhile it fetches the
 * memory after the block, where a pass over many blocks goes next. */
void adit_add_block_product(const double *block, gsize dimensions, AditMatrix thin, double *sums);
