/* One entry of an option table. Forms, validation, the command line and help all derive from it. */
#pragma once

#include "engine/base/i18n.h"
#include "engine/table/table.h"

typedef enum {
    ADIT_OPTION_BOOLEAN,
    ADIT_OPTION_INTEGER,
    ADIT_OPTION_REAL,
    ADIT_OPTION_CHOICE,
    ADIT_OPTION_TEXT,
    ADIT_OPTION_ATTRIBUTE,  /* a name, or empty for `automatic` */
    ADIT_OPTION_ATTRIBUTES, /* a list, see adit_list_split(); empty for `automatic` */
    ADIT_OPTION_SCHEME,     /* a scheme string of the same kind, such as a base learner */
} AditOptionType;

typedef struct {
    const char *id;
    const char *title;
} AditChoice;

/* Tables of options and of choices end with an empty entry. Texts are static and untranslated. */
typedef struct {
    const char *id;
    const char *title;
    const char *help; /* one short line */
    AditOptionType type;
    const char *initial; /* the default, as on the command line; NULL is empty */
    double minimum;      /* numbers only; both bounds are allowed values */
    double maximum;
    double step; /* of a real number's spin button */
    const AditChoice *choices;
    /* If set, a number may be "auto" and an attribute empty; this says what that means. */
    const char *automatic;
    guint types;           /* the attributes that suit, as ADIT_TYPE_BIT()s; 0 is all */
    const char *only_when; /* matters only while another has a value, as "init=random|first" */
    gboolean advanced;     /* folded away in the form */
    gboolean hidden;       /* set by the program, never by a form */
} AditOption;

#define ADIT_TYPE_BIT(type) (1U << (type))
#define ADIT_NUMERIC_TYPES (ADIT_TYPE_BIT(ADIT_NUMERIC) | ADIT_TYPE_BIT(ADIT_DATE))

/* Options that many schemes share. Read the seed with adit_settings_seed(). */
#define ADIT_SEED_OPTION                                                                           \
    {                                                                                              \
        "seed", N_("Seed"), N_("The same seed gives the same result"), ADIT_OPTION_INTEGER,        \
            "auto", G_MININT32, G_MAXINT32, .automatic = N_("Default"), .advanced = TRUE           \
    }
#define ADIT_MAX_ITERATIONS_OPTION(initial)                                                        \
    {                                                                                              \
        "max-iterations", N_("Most iterations"), N_("Stop after this many passes"),                \
            ADIT_OPTION_INTEGER, initial, 1, 1e6, .advanced = TRUE                                 \
    }
#define ADIT_TOLERANCE_OPTION(initial)                                                             \
    {                                                                                              \
        "tolerance", N_("Tolerance"), N_("Stop when a pass gains less; 0 waits for no change"),    \
            ADIT_OPTION_REAL, initial, 0, 1, 1e-6, .advanced = TRUE                                \
    }

/* Checks @text and returns it as it is stored, or fails naming what is allowed. */
char *adit_option_normalise(const AditOption *option, const char *text, GError **error);

/* What the option accepts, such as "a whole number from 1 to 10". Free with g_free(). */
char *adit_option_describe(const AditOption *option);

static inline gboolean adit_option_suits(const AditOption *option, const AditAttribute *attribute)
{
    return option->types == 0 || option->types & ADIT_TYPE_BIT(attribute->type);
}

/* A list is parted by commas; a backslash protects the next character. */
GStrv adit_list_split(const char *list);
void adit_list_append(GString *list, const char *item);

/* The columns, as guint, that @list gives by name, by number from 1, or by a range such as 2-last.
 */
#define adit_list_columns(list, table, error) adit_option_columns(NULL, list, table, error)

/* The same; but if @option takes only some types, a range passes over the others and the class. */
GArray *adit_option_columns(const AditOption *option, const char *list, const AditTable *table,
                            GError **error);

/* Splits @text as a shell would; blank text has no words. */
GStrv adit_split_words(const char *text, GError **error);
