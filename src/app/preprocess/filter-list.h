/* The filters that have been applied, each of which can be edited or removed. */
#pragma once

#include "engine/scheme/pipeline.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_FILTER_LIST (adit_filter_list_get_type())
G_DECLARE_FINAL_TYPE(AditFilterList, adit_filter_list, ADIT, FILTER_LIST, GtkWidget)

void adit_filter_list_set(AditFilterList *self, const AditPipeline *pipeline);
