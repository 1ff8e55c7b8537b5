/* A layer that joins a column's values in the order of the rows, as a signal. */
#pragma once

#include "plot/chart.h"

/* Row i stands at x = i + 1. @values is dense and has no missing value. Takes references, and
 * widens the y axis to hold the values. */
void adit_chart_add_trace(AditChart *chart, const AditTable *table, const AditColumn *values,
                          AditPaint paint);
