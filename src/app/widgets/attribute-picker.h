/* A button that opens a searchable list of attributes, to pick one or tick several. It stays quick
 * with a million of them. Emits "changed" when the user picks. */
#pragma once

#include "engine/scheme/option.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_ATTRIBUTE_PICKER (adit_attribute_picker_get_type())
G_DECLARE_FINAL_TYPE(AditAttributePicker, adit_attribute_picker, ADIT, ATTRIBUTE_PICKER, GtkWidget)

/* @option is of type ATTRIBUTE or ATTRIBUTES, and outlives the picker. */
GtkWidget *adit_attribute_picker_new(const AditOption *option);

/* @table may be NULL. @value is the option's text. */
void adit_attribute_picker_set(AditAttributePicker *self, const AditTable *table,
                               const char *value);
const char *adit_attribute_picker_value(AditAttributePicker *self);
