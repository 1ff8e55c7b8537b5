#include "workspace/lesson.h"

#include "engine/catalog.h"
#include "engine/generate/generator.h"
#include "plot/views/instance/query.h"

#include <stdlib.h>
#include <string.h>

#define HEAD "Lesson"
#define BUILT_IN_PATH "/org/adit/Adit/lessons/"
#define BUILT_IN_URI "resource://" BUILT_IN_PATH

enum {
    FORMAT = 1,
    MOST_BYTES = 256 * 1000,
};

static const char *const TEXT_KEYS[] = {"Title", "Text", "Try", NULL};

/* In the head, these hold for every step that lacks them. */
static const char *const SETUP_KEYS[] = {"Data", "Filters", "Tab",    "Scheme",   "Evaluation",
                                         "View", "Row",     "Values", "Timeline", NULL};

typedef struct {
    const char *id;
    AditPlaces place;
    AditKind kind;
    const char *pages[5]; /* the tab's own, which are no views */
} Tab;

static const Tab TABS[] = {
    {"preprocess", ADIT_IN_PREPROCESS, ADIT_FILTER, {"table", "paint"}},
    {"classify", ADIT_IN_CLASSIFY, ADIT_CLASSIFY, {"predictions", "compare", "text"}},
    {"associate", ADIT_IN_ASSOCIATE, ADIT_ASSOCIATE, {"rules", "item-sets", "rows", "text"}},
    {"cluster", ADIT_IN_CLUSTER, ADIT_CLUSTER, {"compare", "text"}},
    {"visualize", ADIT_IN_VISUALIZE, ADIT_FILTER, {NULL}},
};

typedef struct {
    AditLessonStep *step;
    const Tab *tab;
} Draft;

static gboolean read_data(Draft *draft, const char *text, GError **error)
{
    static const char *const kinds[] = {[ADIT_DATA_EXAMPLE] = "example ",
                                        [ADIT_DATA_GENERATED] = "generate ",
                                        [ADIT_DATA_FILE] = "file "};
    AditLessonStep *step = draft->step;
    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (!g_str_has_prefix(text, kinds[kind]))
            continue;
        step->data_kind = kind;
        step->data = g_strstrip(g_strdup(text + strlen(kinds[kind])));
        if (kind == ADIT_DATA_GENERATED) {
            g_autoptr(AditSettings) generator = adit_generator_parse(step->data, error);
            return generator != NULL;
        }
        return !strchr(step->data, '/') ||
               adit_fail(error, ADIT_ERROR_USAGE,
                         _("Give the name of a file beside the lesson, without a folder"));
    }
    return adit_fail(error, ADIT_ERROR_USAGE,
                     _("Write “example NAME”, “generate KIND” or “file NAME”"));
}

static gboolean read_filters(Draft *draft, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, " | ", -1);
    for (char **part = parts; *part; part++) {
        AditSettings *filter = adit_catalog_parse_kind(*part, ADIT_FILTER, error);
        if (!filter)
            return FALSE;
        g_ptr_array_add(draft->step->filters, filter);
    }
    return TRUE;
}

static gboolean read_tab(Draft *draft, const char *text, GError **error)
{
    for (const Tab *tab = TABS; tab < TABS + G_N_ELEMENTS(TABS); tab++) {
        if (g_ascii_strcasecmp(tab->id, text) == 0) {
            draft->tab = tab;
            draft->step->tab = tab->id;
            return TRUE;
        }
    }
    return adit_fail(error, ADIT_ERROR_USAGE,
                     _("Write “preprocess”, “classify”, “associate”, “cluster” or “visualize”"));
}

static gboolean read_scheme(Draft *draft, const char *text, GError **error)
{
    static const char *const projections[] = {"pca", "ica", "nmf", NULL};
    const Tab *tab = draft->tab;
    if (!*text)
        return tab->kind == ADIT_FILTER ||
               adit_fail(error, ADIT_ERROR_USAGE, _("This tab needs a scheme to run"));
    if (tab->place == ADIT_IN_PREPROCESS)
        return adit_fail(error, ADIT_ERROR_USAGE, _("This tab runs no scheme"));
    draft->step->scheme = adit_catalog_parse_kind(text, tab->kind, error);
    if (!draft->step->scheme)
        return FALSE;
    draft->step->setup =
        adit_settings_new_for(adit_kind_id(tab->kind), adit_setup_options(tab->kind));
    return tab->kind != ADIT_FILTER || g_strv_contains(projections, draft->step->scheme->id) ||
           adit_fail(error, ADIT_ERROR_USAGE, _("This tab runs only “pca”, “ica” and “nmf”"));
}

static gboolean read_evaluation(Draft *draft, const char *text, GError **error)
{
    return !*text || !draft->step->setup || adit_settings_apply(draft->step->setup, text, error);
}

static gboolean read_view(Draft *draft, const char *text, GError **error)
{
    for (const char *const *page = draft->tab->pages; *page; page++) {
        if (strcspn(text, " ") == strlen(*page) && g_str_has_prefix(text, *page)) {
            draft->step->view = adit_settings_new_for(*page, NULL);
            return g_str_equal(*page, text) ||
                   adit_fail(error, ADIT_ERROR_USAGE, _("The page “%s” takes no options"), *page);
        }
    }
    draft->step->view = adit_view_parse(text, error);
    return draft->step->view &&
           (adit_view_find(draft->step->view->id)->places & draft->tab->place ||
            adit_fail(error, ADIT_ERROR_USAGE, _("This tab has no view “%s”"),
                      draft->step->view->id));
}

static gboolean read_row(Draft *draft, const char *text, GError **error)
{
    draft->step->has_query |= *text != '\0';
    return !*text || adit_settings_set(draft->step->query, "row", text, error);
}

static gboolean read_values(Draft *draft, const char *text, GError **error)
{
    draft->step->has_query |= *text != '\0';
    return adit_settings_set(draft->step->query, "values", text, error);
}

static gboolean read_moment(char *text, gsize *moment)
{
    guint64 number = 0;
    const gboolean is_end = g_str_equal(g_strstrip(text), "end");
    if (!is_end && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT32, &number, NULL))
        return FALSE;
    *moment = is_end ? G_MAXSIZE : number - 1;
    return TRUE;
}

static gboolean read_timeline(Draft *draft, const char *text, GError **error)
{
    AditLessonStep *step = draft->step;
    g_auto(GStrv) ends = g_strsplit(*text ? text : "end", "-", 2);
    return (read_moment(ends[0], &step->first_moment) &&
            read_moment(ends[ends[1] != NULL], &step->last_moment) &&
            step->first_moment <= step->last_moment) ||
           adit_fail(error, ADIT_ERROR_USAGE,
                     _("Write a step such as “3”, or a stretch such as “1-4” or “1-end”"));
}

/* In the order of SETUP_KEYS; each may rely on those before it. */
static gboolean (*const READERS[])(Draft *draft, const char *text, GError **error) = {
    read_data, read_filters, read_tab,    read_scheme,   read_evaluation,
    read_view, read_row,     read_values, read_timeline,
};
G_STATIC_ASSERT(G_N_ELEMENTS(READERS) + 1 == G_N_ELEMENTS(SETUP_KEYS));

static void name_file(GFile *file, GError **error)
{
    g_autofree char *base = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(base);
    g_prefix_error(error, "%s: ", name);
}

void adit_lesson_locate_error(const AditLesson *lesson, const char *step, const char *key,
                              GError **error)
{
    if (key)
        g_prefix_error(error, "[%s] %s: ", step, key);
    else
        g_prefix_error(error, "[%s]: ", step);
    name_file(lesson->file, error);
}

/* Versions of GLib differ on what a stray backslash does. */
static gboolean check_escapes(const AditLesson *lesson, const char *group, const char *key,
                              GError **error)
{
    g_autofree char *raw = g_key_file_get_value(lesson->keys, group, key, NULL);
    for (const char *at = strchr(raw, '\\'); at; at = strchr(at + 2, '\\')) {
        if (!at[1] || !strchr("nrst\\", at[1])) {
            adit_set_error(error, ADIT_ERROR_USAGE, _("Write a backslash as two"));
            adit_lesson_locate_error(lesson, group, key, error);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_keys(const AditLesson *lesson, const char *group, GError **error)
{
    const gboolean is_head = g_str_equal(group, HEAD);
    g_auto(GStrv) keys = g_key_file_get_keys(lesson->keys, group, NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *name = g_strndup(*key, strcspn(*key, "["));
        if (g_strv_contains(TEXT_KEYS, name) && !check_escapes(lesson, group, *key, error))
            return FALSE;
        if (g_strv_contains(SETUP_KEYS, *key) ||
            (is_head ? g_str_equal(name, "Title") || g_str_equal(*key, "Format")
                     : g_strv_contains(TEXT_KEYS, name)))
            continue;
        g_autofree char *setup = g_strjoinv(", ", (char **)SETUP_KEYS);
        g_autofree char *all =
            g_strconcat(is_head ? "Format, Title, " : "Title, Text, Try, ", setup, NULL);
        adit_set_error(error, ADIT_ERROR_USAGE, _("There is no key “%s”; the choices are %s"), *key,
                       all);
        adit_lesson_locate_error(lesson, group, NULL, error);
        return FALSE;
    }
    return TRUE;
}

/* An absent text is empty, unless it is @needed. */
static gboolean read_text(const AditLesson *lesson, const char *group, const char *key,
                          gboolean needed, char **text, GError **error)
{
    *text = g_key_file_get_locale_string(lesson->keys, group, key, NULL, NULL);
    *text = *text ? g_strstrip(*text) : g_strdup("");
    if (**text || !needed)
        return TRUE;
    adit_set_error(error, ADIT_ERROR_USAGE, _("This text is missing"));
    adit_lesson_locate_error(lesson, group, key, error);
    return FALSE;
}

static void free_step(AditLessonStep *step)
{
    char *const texts[] = {step->name, step->title, step->text, step->exercise, step->data};
    AditSettings *settings[] = {step->scheme, step->setup, step->view, step->query};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_clear_pointer(&settings[i], adit_settings_unref);
    g_ptr_array_unref(step->filters);
    g_free(step);
}

static gboolean add_step(AditLesson *lesson, const char *group, GError **error)
{
    static const AditOption query_options[] = {ADIT_QUERY_OPTIONS, {0}};
    AditLessonStep *step = g_new0(AditLessonStep, 1);
    step->name = g_strdup(group);
    step->filters = g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    step->query = adit_settings_new_for("query", query_options);
    g_ptr_array_add(lesson->steps, step);
    if (!check_keys(lesson, group, error) ||
        !read_text(lesson, group, "Title", TRUE, &step->title, error) ||
        !read_text(lesson, group, "Text", TRUE, &step->text, error) ||
        !read_text(lesson, group, "Try", FALSE, &step->exercise, error))
        return FALSE;
    Draft draft = {step};
    for (gsize i = 0; i < G_N_ELEMENTS(READERS); i++) {
        const char *key = SETUP_KEYS[i];
        const char *owner = g_key_file_has_key(lesson->keys, group, key, NULL) ? group : HEAD;
        /* Raw, since options are quoted as in a shell. */
        g_autofree char *value = g_key_file_get_value(lesson->keys, owner, key, NULL);
        if (!READERS[i](&draft, value ? g_strstrip(value) : "", error)) {
            adit_lesson_locate_error(lesson, group, key, error);
            return FALSE;
        }
    }
    return TRUE;
}

/* GKeyFile would merge a step that was copied but not renamed into the first. */
static gboolean check_groups_differ(const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) == '[' && !g_hash_table_add(seen, *line))
            return adit_fail(error, ADIT_ERROR_USAGE, _("Two steps are named %s"), *line);
    return TRUE;
}

static gboolean load_keys(GKeyFile *keys, const char *text, gsize length, GError **error)
{
    if (length > MOST_BYTES)
        return adit_fail(error, ADIT_ERROR_LIMIT, _("A lesson may have at most %d kB"),
                         MOST_BYTES / 1000);
    if (!g_utf8_validate_len(text, length, NULL))
        return adit_fail(error, ADIT_ERROR_DATA, _("A lesson must be saved as UTF-8 text"));
    g_autofree char *whole = g_strndup(text, length);
    const char *body = g_str_has_prefix(whole, "\uFEFF") ? g_utf8_next_char(whole) : whole;
    if (!g_key_file_load_from_data(keys, body, strlen(body),
                                   G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error))
        return FALSE;
    const int format = g_key_file_get_integer(keys, HEAD, "Format", NULL);
    if (format > FORMAT)
        return adit_fail(error, ADIT_ERROR_DATA, _("This lesson needs a later version of Adit"));
    if (format < 1)
        return adit_fail(error, ADIT_ERROR_DATA,
                         _("A lesson begins with the lines “[Lesson]” and “Format=1”"));
    return check_groups_differ(body, error);
}

static void translate_group(GKeyFile *keys, const char *group)
{
    for (const char *const *key = TEXT_KEYS; *key; key++) {
        g_autofree char *text = g_key_file_get_string(keys, group, *key, NULL);
        if (text)
            g_key_file_set_string(keys, group, *key, _(text));
    }
}

AditLesson *adit_lesson_parse(const char *text, gsize length, GFile *file, GError **error)
{
    g_autoptr(AditLesson) lesson = g_atomic_rc_box_new0(AditLesson);
    lesson->file = g_object_ref(file);
    lesson->keys = g_key_file_new();
    lesson->steps = g_ptr_array_new_with_free_func((GDestroyNotify)free_step);
    if (!load_keys(lesson->keys, text, length, error)) {
        name_file(file, error);
        return NULL;
    }
    g_auto(GStrv) groups = g_key_file_get_groups(lesson->keys, NULL);
    for (char **group = groups; *group && adit_lesson_is_built_in(lesson); group++)
        translate_group(lesson->keys, *group);
    if (!check_keys(lesson, HEAD, error) ||
        !read_text(lesson, HEAD, "Title", TRUE, &lesson->title, error))
        return NULL;
    for (char **group = groups; *group; group++)
        if (!g_str_equal(*group, HEAD) && !add_step(lesson, *group, error))
            return NULL;
    if (lesson->steps->len > 0)
        return g_steal_pointer(&lesson);
    adit_set_error(error, ADIT_ERROR_DATA, _("The lesson has no steps"));
    name_file(file, error);
    return NULL;
}

AditLesson *adit_lesson_read(GFile *file, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    g_autofree char *text = g_malloc(MOST_BYTES + 1);
    gsize length;
    return stream && g_input_stream_read_all(G_INPUT_STREAM(stream), text, MOST_BYTES + 1, &length,
                                             NULL, error)
               ? adit_lesson_parse(text, length, file, error)
               : NULL;
}

AditLesson *adit_lesson_ref(const AditLesson *lesson)
{
    return g_atomic_rc_box_acquire((AditLesson *)lesson);
}

static void clear_lesson(AditLesson *lesson)
{
    g_object_unref(lesson->file);
    g_key_file_unref(lesson->keys);
    g_free(lesson->title);
    g_ptr_array_unref(lesson->steps);
}

void adit_lesson_unref(AditLesson *lesson)
{
    g_atomic_rc_box_release_full(lesson, (GDestroyNotify)clear_lesson);
}

gboolean adit_lesson_save_copy(const AditLesson *lesson, GFile *file, GError **error)
{
    gsize length;
    g_autofree char *text = g_key_file_to_data(lesson->keys, &length, NULL);
    return g_file_replace_contents(file, text, length, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL,
                                   error);
}

gboolean adit_is_lesson(GFile *file)
{
    g_autofree char *base = g_file_get_basename(file);
    const char *dot = base ? strrchr(base, '.') : NULL;
    return dot && g_ascii_strcasecmp(dot + 1, ADIT_LESSON_EXTENSION) == 0;
}

gboolean adit_lesson_is_built_in(const AditLesson *lesson)
{
    return g_file_has_uri_scheme(lesson->file, "resource");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv adit_built_in_lessons(void)
{
    GStrv lessons =
        g_resources_enumerate_children(BUILT_IN_PATH, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    qsort(lessons, g_strv_length(lessons), sizeof *lessons, compare_names);
    for (char **lesson = lessons; *lesson; lesson++) {
        g_autofree char *name = *lesson;
        *lesson = g_strconcat(BUILT_IN_URI, name, NULL);
    }
    return lessons;
}

char *adit_built_in_lesson_title(const char *uri)
{
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_load_from_bytes(keys, bytes, G_KEY_FILE_NONE, NULL);
    translate_group(keys, HEAD);
    return g_key_file_get_string(keys, HEAD, "Title", NULL);
}
