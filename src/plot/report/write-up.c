#include "config.h"

#include "plot/report/write-up.h"

#include "engine/io/replace.h"
#include "plot/report/blocks.h"

#include <string.h>

enum {
    MOST_COMPARED_SCORES = 5,
};

typedef struct {
    AditContents contents;
    GBytes *bytes;
} Finished;

static void clear_chapter(AditChapter *chapter)
{
    g_free(chapter->title);
    adit_scene_clear(&chapter->scene);
    adit_pipeline_unref(chapter->pipeline);
    g_ptr_array_unref(chapter->views);
}

AditWriteUp *adit_write_up_new(const char *title, const char *author, const char *data_name)
{
    const AditWriteUp write_up = {g_strdup(title), g_strdup(author), g_strdup(data_name),
                                  g_array_new(FALSE, FALSE, sizeof(AditChapter))};
    g_array_set_clear_func(write_up.chapters, (GDestroyNotify)clear_chapter);
    return g_memdup2(&write_up, sizeof write_up);
}

void adit_write_up_free(AditWriteUp *write_up)
{
    g_free(write_up->title);
    g_free(write_up->author);
    g_free(write_up->data_name);
    g_array_unref(write_up->chapters);
    g_free(write_up);
}

void adit_write_up_add(AditWriteUp *write_up, const char *title, const AditScene *scene,
                       const AditPipeline *pipeline, GPtrArray *views)
{
    const AditChapter chapter = {g_strdup(title), adit_scene_copy(scene),
                                 adit_pipeline_ref(pipeline),
                                 views ? g_ptr_array_ref(views) : g_ptr_array_new()};
    g_array_append_val(write_up->chapters, chapter);
}

gboolean adit_write_up_format(const char *name, AditWriteUpFormat *format, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const gboolean pdf = g_str_has_suffix(lower, ".pdf");
    if (!pdf && !g_str_has_suffix(lower, ".html") && !g_str_has_suffix(lower, ".htm"))
        return adit_fail(error, ADIT_ERROR_USAGE, _("%s: a report is saved as .html or .pdf"),
                         name);
    *format = pdf ? ADIT_WRITE_UP_PDF : ADIT_WRITE_UP_HTML;
    return TRUE;
}

static gboolean is_same_score(gconstpointer a, gconstpointer b)
{
    return g_str_equal(((const AditSection *)a)->id, ((const AditSection *)b)->id);
}

static GPtrArray *headline_scores(const GPtrArray *chapters)
{
    GPtrArray *scores = g_ptr_array_new();
    for (guint i = 0; i < chapters->len; i++) {
        const GPtrArray *sections =
            ((const AditChapter *)chapters->pdata[i])->scene.run->report->sections;
        for (guint j = 0; j < sections->len && scores->len < MOST_COMPARED_SCORES; j++)
            if (((const AditSection *)sections->pdata[j])->flags & ADIT_HEADLINE &&
                !g_ptr_array_find_with_equal_func(scores, sections->pdata[j], is_same_score, NULL))
                g_ptr_array_add(scores, sections->pdata[j]);
    }
    return scores;
}

static void put_compared(AditBlock *table, const AditChapter *chapter, const GPtrArray *scores)
{
    const AditRun *run = chapter->scene.run;
    g_autofree char *own = adit_settings_summary(run->request.settings);
    g_autofree char *setup = adit_settings_summary(run->request.setup);
    adit_block_put(table, chapter->title);
    adit_block_take(table, *own || *setup ? g_strjoin(*own && *setup ? " · " : "", own, setup, NULL)
                                          : g_strdup(_("Default settings")));
    for (guint i = 0; i < scores->len; i++) {
        const AditSection *score = scores->pdata[i];
        adit_block_put(table,
                       adit_section_show(score, adit_report_number(run->report, score->id)).text);
    }
}

/* Where there are several runs of @kind, their headline scores side by side. */
static void add_comparison(GPtrArray *blocks, const AditWriteUp *write_up, AditKind kind,
                           const char *title)
{
    g_autoptr(GPtrArray) chapters = g_ptr_array_new();
    for (guint i = 0; i < write_up->chapters->len; i++)
        if (adit_scene_is(&g_array_index(write_up->chapters, AditChapter, i).scene, kind))
            g_ptr_array_add(chapters, &g_array_index(write_up->chapters, AditChapter, i));
    if (chapters->len < 2)
        return;
    g_autoptr(GPtrArray) scores = headline_scores(chapters);
    AditBlock *table = adit_blocks_add(blocks, ADIT_BLOCK_TABLE, title, 2 + scores->len);
    adit_block_put(table, _("Scheme"));
    adit_block_put(table, _("Settings"));
    for (guint i = 0; i < scores->len; i++) {
        adit_block_put(table, _(((const AditSection *)scores->pdata[i])->title));
        table->numeric[2 + i] = TRUE;
    }
    for (guint i = 0; i < chapters->len; i++)
        put_compared(table, chapters->pdata[i], scores);
}

static char *new_byline(const AditWriteUp *write_up)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    return g_strconcat(write_up->author, *write_up->author ? " · " : "", date,
                       " · Adit " ADIT_VERSION, NULL);
}

GBytes *adit_write_up_bytes(const AditWriteUp *write_up, AditWriteUpFormat format,
                            const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) blocks = adit_blocks_new();
    add_comparison(blocks, write_up, ADIT_CLASSIFY, _("The classifiers compared"));
    add_comparison(blocks, write_up, ADIT_ASSOCIATE, _("The rule searches compared"));
    add_comparison(blocks, write_up, ADIT_CLUSTER, _("The clusterings compared"));
    for (guint i = 0; i < write_up->chapters->len; i++) {
        if (!adit_blocks_add_chapter(blocks, &g_array_index(write_up->chapters, AditChapter, i),
                                     write_up->data_name, job, error))
            return NULL;
        adit_job_set_progress(job, 0.6 * (i + 1) / write_up->chapters->len);
    }
    g_autofree char *byline = new_byline(write_up);
    const AditJob setting = adit_job_part(job, 0.6, 1);
    return (format == ADIT_WRITE_UP_PDF ? adit_set_pdf : adit_set_html)(write_up->title, byline,
                                                                        blocks, &setting, error);
}

static gboolean write_finished(const AditContents *contents, GOutputStream *stream,
                               const AditJob *job, GError **error)
{
    GBytes *bytes = ((const Finished *)contents)->bytes;
    return g_output_stream_write_all(stream, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                     NULL, NULL, error);
}

gboolean adit_write_up_save(const AditWriteUp *write_up, AditWriteUpFormat format, GFile *file,
                            const AditJob *job, GError **error)
{
    g_autoptr(GBytes) bytes = adit_write_up_bytes(write_up, format, job, error);
    const Finished finished = {{write_finished}, bytes};
    return bytes && adit_replace_file(file, &finished.contents, job, error);
}
