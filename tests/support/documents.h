/* Taking things through a workspace file. */
#pragma once

#include "engine/document/document.h"

/* A workspace file's name in a folder of its own, which must be empty but for it when it is freed.
 */
typedef GFile TestScratch;
TestScratch *test_scratch_new(void);
void test_scratch_free(TestScratch *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestScratch, test_scratch_free)

GBytes *test_document_bytes(const AditDocument *document);
AditDocument *test_reopen(const AditDocument *document);

/* The run's data with that one run. */
AditDocument *test_document_of(const AditRun *run);

const AditRun *test_kept_run(const AditDocument *document, guint index);

/* @table through @filters, which end with NULL. */
AditPipeline *test_pipeline(const AditTable *table, const char *const *filters);
