#include "engine/document/document.h"

#include <string.h>

static void clear_kept_run(AditKeptRun *kept)
{
    adit_run_unref(kept->run);
}

AditDocument *adit_document_new(const char *name, const AditPipeline *pipeline,
                                const AditSelection *selection)
{
    AditDocument *document = g_new(AditDocument, 1);
    *document = (AditDocument){g_strdup(name), pipeline ? adit_pipeline_ref(pipeline) : NULL,
                               selection ? adit_selection_ref(selection) : NULL,
                               g_array_new(FALSE, FALSE, sizeof(AditKeptRun)),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_array_set_clear_func(document->runs, (GDestroyNotify)clear_kept_run);
    return document;
}

void adit_document_free(AditDocument *document)
{
    g_free(document->name);
    g_clear_pointer(&document->pipeline, adit_pipeline_unref);
    g_clear_pointer(&document->selection, adit_selection_unref);
    g_array_unref(document->runs);
    g_hash_table_unref(document->places);
    g_free(document);
}

gboolean adit_is_document_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && g_ascii_strcasecmp(extension, ADIT_DOCUMENT_EXTENSION) == 0;
}
