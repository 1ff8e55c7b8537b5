#include "engine/io/arff.h"

#include "engine/base/i18n.h"
#include "engine/base/number.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *at;
    const char *end; /* of the line */
    GString *word;
    gboolean quoted;
    GPtrArray *attributes;
    GPtrArray *columns;
    gsize rows;
} Reader;

static gboolean next_word(Reader *reader)
{
    while (reader->at < reader->end && strchr(" \t\r,", *reader->at))
        reader->at++;
    g_string_truncate(reader->word, 0);
    if (reader->at == reader->end || *reader->at == '%')
        return FALSE;
    const char first = *reader->at++;
    reader->quoted = first == '\'' || first == '"';
    if (!reader->quoted)
        g_string_append_c(reader->word, first);
    while (reader->at < reader->end && first != '{' && first != '}') {
        if (!reader->quoted && strchr(" \t\r,{}%", *reader->at))
            break;
        if (reader->quoted && *reader->at++ == first)
            break;
        reader->at -= reader->quoted;
        reader->at += reader->quoted && *reader->at == '\\' && reader->at + 1 < reader->end;
        g_string_append_c(reader->word, *reader->at++);
    }
    return TRUE;
}

static gboolean word_is(const Reader *reader, const char *text)
{
    return !reader->quoted && g_ascii_strcasecmp(reader->word->str, text) == 0;
}

static void read_attribute(Reader *reader)
{
    next_word(reader);
    g_autofree char *name = g_strdup(reader->word->str);
    next_word(reader);
    const AditType type = word_is(reader, "{")        ? ADIT_NOMINAL
                          : word_is(reader, "string") ? ADIT_STRING
                                                      : ADIT_NUMERIC;
    AditAttribute *attribute = adit_attribute_new(name, type, NULL);
    while (type == ADIT_NOMINAL && next_word(reader) && !word_is(reader, "}"))
        adit_labels_add(attribute->labels, reader->word->str);
    g_ptr_array_add(reader->attributes, attribute);
    g_ptr_array_add(reader->columns, adit_column_new_growing(FALSE));
}

static gboolean read_row(Reader *reader, GError **error)
{
    for (guint i = 0; i < reader->columns->len; i++, next_word(reader)) {
        const AditAttribute *attribute = reader->attributes->pdata[i];
        const char *word = reader->word->str;
        double value = NAN;
        if (word_is(reader, "?"))
            value = NAN;
        else if (attribute->type == ADIT_STRING)
            value = adit_labels_add(attribute->labels, word);
        else if (attribute->labels ? (value = adit_labels_find(attribute->labels, word)) < 0
                                   : !adit_number_parse(word, reader->word->len, &value))
            return adit_fail(error, ADIT_ERROR_DATA, _("“%s” is not a value of “%s”"), word,
                             attribute->name);
        if (!adit_column_append(reader->columns->pdata[i], reader->rows, value, error))
            return FALSE;
    }
    reader->rows++;
    return TRUE;
}

AditTable *adit_read_arff(const char *text, gsize length, const char *name, const AditJob *job,
                          GError **error)
{
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GPtrArray) attributes =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    g_autoptr(GPtrArray) columns =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    Reader reader = {text, text, word, FALSE, attributes, columns};
    gboolean in_data = FALSE;
    for (gsize line = 1; reader.at < text + length; line++, reader.at = reader.end + 1) {
        reader.end = memchr(reader.at, '\n', text + length - reader.at);
        reader.end = reader.end ? reader.end : text + length;
        if (!next_word(&reader))
            continue;
        if (in_data && (!adit_job_check(job, error) || !read_row(&reader, error))) {
            g_prefix_error(error, "%s:%zu: ", name, line);
            return NULL;
        }
        in_data |= word_is(&reader, "@data");
        if (word_is(&reader, "@attribute"))
            read_attribute(&reader);
    }
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(name, reader.rows);
    for (guint i = 0; i < columns->len; i++) {
        if (!adit_column_finish(columns->pdata[i], reader.rows, error))
            return NULL;
        adit_table_builder_add(builder, adit_attribute_ref(attributes->pdata[i]),
                               adit_column_ref(columns->pdata[i]));
    }
    return adit_table_builder_finish(builder);
}
