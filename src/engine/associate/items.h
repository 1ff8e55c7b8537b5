/* The items of a table: its attribute=value pairs, the class's included. */
#pragma once

#include "engine/scheme/scheme.h"

typedef struct {
    guint column;
    guint value;
    guint32 count; /* rows; never 0 */
} AditItem;

/* Immutable. Items are in the order of attributes, then of values. */
typedef struct {
    AditTable *table;
    AditItem *items;
    guint count;
    AditLabels *names;     /* such as "outlook=sunny", or "milk" in a basket */
    gboolean skips_absent; /* some value was left out because it means that an item is absent */
    gint32 *absent;        /* by column: that value, or -1 */
} AditItems;

/* A statement about a row: it has an item, or with the low bit set that it has another value. */
typedef guint32 AditLiteral;

#define ADIT_LITERAL(item, negated) ((AditLiteral)(item) << 1 | (negated))
#define ADIT_LITERAL_ITEM(literal) ((literal) >> 1)
#define ADIT_LITERAL_IS_NEGATED(literal) ((literal)&1)

extern const AditChoice adit_absent_choices[];

/* The options that every associator has; adit_items_new() and the obstacle read them. */
#define ADIT_ITEM_OPTIONS                                                                          \
    {"class-rules",                                                                                \
     N_("Class rules only"),                                                                       \
     N_("Every rule concludes the class"),                                                         \
     ADIT_OPTION_BOOLEAN,                                                                          \
     "false",                                                                                      \
     .advanced = TRUE},                                                                            \
        {"exclude", N_("Leave out"), N_("Items or attributes, parted by commas"),                  \
         ADIT_OPTION_TEXT, .advanced = TRUE},                                                      \
    {                                                                                              \
        "absent", N_("Absent items"), N_("Whether values such as 0 and “no” are items"),           \
            ADIT_OPTION_CHOICE, "auto", .choices = adit_absent_choices, .advanced = TRUE           \
    }

AditObstacle *adit_items_obstacle(const AditSettings *settings, const AditTable *table);

AditItems *adit_items_new(const AditSettings *settings, const AditTable *table, const AditJob *job,
                          GError **error);

/* The same, but @absent has each column's absent value, or -1; NULL leaves that to @settings. */
AditItems *adit_items_new_without(const AditSettings *settings, const AditTable *table,
                                  const gint32 *absent, const AditJob *job, GError **error);

AditItems *adit_items_ref(const AditItems *items);
void adit_items_unref(AditItems *items);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditItems, adit_items_unref)

static inline const char *adit_item_name(const AditItems *items, guint item)
{
    return adit_labels_get(items->names, item);
}

static inline gboolean adit_item_is_class(const AditItems *items, guint item)
{
    return (gint)items->items[item].column == items->table->class_column;
}

/* The item after the last one of @item's attribute. */
guint adit_items_attribute_end(const AditItems *items, guint item);

/* The items, as guint, that @entry names: one item, or all those of an attribute. Fails if the
 * table has no such attribute or value. */
GArray *adit_items_named(const AditItems *items, const char *entry, GError **error);

/* Sets @bits to the rows in which @literal is known to hold. Where an attribute has one label, as
 * in t/? data, a missing value is an absent item. */
gboolean adit_items_mark(const AditItems *items, AditLiteral literal, guint64 *bits,
                         GError **error);

void adit_literal_append_name(GString *text, const AditItems *items, AditLiteral literal);
