/* A value for each entry of an option table. Immutable once shared. */
#pragma once

#include "engine/base/job.h"
#include "engine/scheme/option.h"

typedef struct AditScheme AditScheme;

typedef struct {
    const char *id;           /* of the scheme or view */
    const AditScheme *scheme; /* NULL for a view's settings */
    const AditOption *options;
    guint count;
    char **values;
} AditSettings;

/* The defaults of @scheme. */
AditSettings *adit_settings_new(const AditScheme *scheme);

/* The defaults of any option table, which may be NULL. */
AditSettings *adit_settings_new_for(const char *id, const AditOption *options);

AditSettings *adit_settings_copy(const AditSettings *settings);
AditSettings *adit_settings_ref(const AditSettings *settings);
void adit_settings_unref(AditSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSettings, adit_settings_unref)

/* These fail with ADIT_ERROR_USAGE, naming the valid options or values. */
gboolean adit_settings_set(AditSettings *settings, const char *id, const char *text,
                           GError **error);
gboolean adit_settings_set_number(AditSettings *settings, const char *id, double value,
                                  GError **error);

/* Applies text such as `k=3 name='a b'`, quoted as in a shell. */
gboolean adit_settings_apply(AditSettings *settings, const char *text, GError **error);

/* The id and the options that differ from their defaults, as adit_catalog_parse() reads it. */
char *adit_settings_to_text(const AditSettings *settings);

/* Those same options for a person, such as "Clusters 4, Starts 2". */
char *adit_settings_summary(const AditSettings *settings);

/* The same, and also the defaults that differ from @other, which has the same options. */
char *adit_settings_summary_beside(const AditSettings *settings, const AditSettings *other);

gboolean adit_settings_equal(const AditSettings *a, const AditSettings *b);

/* The option with @id, or NULL. */
const AditOption *adit_settings_option(const AditSettings *settings, const char *id);

/* Whether the option's `only_when` holds. */
gboolean adit_settings_applies(const AditSettings *settings, const AditOption *option);

/* Asking for an option that the table lacks is a bug. */
const char *adit_settings_text(const AditSettings *settings, const char *id);
gboolean adit_settings_is(const AditSettings *settings, const char *id, const char *value);
gboolean adit_settings_is_auto(const AditSettings *settings, const char *id);
gboolean adit_settings_boolean(const AditSettings *settings, const char *id);
double adit_settings_real(const AditSettings *settings, const char *id);
gint64 adit_settings_integer(const AditSettings *settings, const char *id);

/* The position of the value among the option's choices, to match an enum. */
guint adit_settings_choice(const AditSettings *settings, const char *id);

/* ADIT_SEED_OPTION if it is given, else the job's seed. */
gint64 adit_settings_seed(const AditSettings *settings, const AditJob *job);

/* The columns, as guint, that an attribute option names; if it is empty, every input of a type that
 * suits it. Fails if a name is unknown or its type does not suit. */
GArray *adit_settings_columns(const AditSettings *settings, const char *id, const AditTable *table,
                              GError **error);

/* The column that a single-attribute option names; @fallback if it is empty. Returns -1 and fails
 * as above, or if there is neither. */
gint adit_settings_column(const AditSettings *settings, const char *id, const AditTable *table,
                          gint fallback, GError **error);
