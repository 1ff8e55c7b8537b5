#include "engine/associate/query.h"

#include "engine/base/memory.h"
#include "engine/scheme/option.h"

#include <string.h>

enum {
    ROWS_PER_POLL = 1 << 12,
};

typedef enum {
    UNSEEN,
    FOUND,
    NOT_FOUND,
} Verdict;

static AditTable *find_term(const AditTable *table, guint column, const char *term,
                            const AditJob *job, GError **error)
{
    const AditLabels *lists = table->attributes[column]->labels;
    g_autofree char *escaped = g_regex_escape_string(term, -1);
    g_autofree char *pattern =
        g_strconcat(g_ascii_isdigit(term[0]) ? "(?<![0-9])" : "", escaped,
                    g_ascii_isdigit(term[strlen(term) - 1]) ? "(?![0-9])" : "", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, error);
    g_autofree guint8 *verdicts = regex ? adit_new(guint8, adit_labels_count(lists), error) : NULL;
    g_autofree guint32 *rows = verdicts ? adit_new(guint32, table->rows, error) : NULL;
    if (!rows)
        return NULL;
    gsize count = 0;
    for (gsize row = 0; row < table->rows; row++) {
        if (row % ROWS_PER_POLL == 0 && !adit_job_check(job, error))
            return NULL;
        const guint list = (guint)adit_table_value(table, row, column);
        if (verdicts[list] == UNSEEN)
            verdicts[list] =
                g_regex_match(regex, adit_labels_get(lists, list), 0, NULL) ? FOUND : NOT_FOUND;
        if (verdicts[list] == FOUND)
            rows[count++] = row;
    }
    return adit_table_view(table, rows, count, error);
}

AditTable *adit_find_lists(const AditTable *table, guint column, const char *terms,
                           const AditJob *job, GError **error)
{
    g_auto(GStrv) entries = adit_list_split(terms);
    AditTable *found = adit_table_ref(table);
    for (char **entry = entries; found && *entry; entry++) {
        if (!*g_strstrip(*entry))
            continue;
        g_autoptr(AditTable) wider = found;
        found = find_term(wider, column, *entry, job, error);
    }
    return found;
}
