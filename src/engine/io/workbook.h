/* What xlsx and ods share: a sheet is chosen and written out as tab-separated text, so that its
 * header, titles and types are found as in any other table. */
#pragma once

#include "engine/io/input.h"

typedef struct AditWorkbookSheet AditWorkbookSheet;

/* Announces every sheet in order with adit_workbook_sheet_enter(), and puts the cells of the wanted
 * one. */
typedef gboolean AditWorkbookReader(const AditInput *input, AditWorkbookSheet *sheet,
                                    GError **error);

AditTable *adit_read_workbook(AditInput *input, AditWorkbookReader *read, GError **error);

/* Returns whether the cells are wanted. */
gboolean adit_workbook_sheet_enter(AditWorkbookSheet *sheet, const char *name, gboolean is_active);

/* Cells come row by row, counted from 0. A number has a decimal point. */
gboolean adit_workbook_sheet_put(AditWorkbookSheet *sheet, guint64 row, guint64 column,
                                 const char *text, gboolean is_number, GError **error);

/* Copies the last row, if it is @row, to the @count rows below it. */
gboolean adit_workbook_sheet_repeat(AditWorkbookSheet *sheet, guint64 row, guint64 count,
                                    GError **error);
