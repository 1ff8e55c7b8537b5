#include "support/harness.h"

#include "engine/catalog.h"
#include "engine/io/read.h"

#include <locale.h>
#include <string.h>

enum {
    STEP_BUDGET = 1 << 22,
};

typedef struct {
    const char *path; /* NULL for a suite */
    GTestFunc function;
} Registration;

static GArray *registrations;
static AditJob *shared_job;

void test_register(const char *path, GTestFunc test)
{
    if (!registrations)
        registrations = g_array_new(FALSE, FALSE, sizeof(Registration));
    g_array_append_vals(registrations, &(Registration){path, test}, 1);
}

void test_register_suite(GTestFunc add)
{
    test_register(NULL, add);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_test_init(&argc, &argv, NULL);
    shared_job = adit_job_new();
    for (guint i = 0; i < registrations->len; i++) {
        const Registration *entry = &g_array_index(registrations, Registration, i);
        if (entry->path)
            g_test_add_func(entry->path, entry->function);
        else
            entry->function();
    }
    return g_test_run();
}

const AditJob *test_job(void)
{
    return shared_job;
}

char *test_path(const char *relative)
{
    return g_build_filename(ADIT_SOURCE_DIR, relative, NULL);
}

AditTable *test_read(const char *relative)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = test_path(relative);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    AditTable *table = adit_read_file(file, NULL, shared_job, &error);
    g_assert_no_error(error);
    return table;
}

AditTable *test_example(const char *name)
{
    g_autofree char *relative = g_build_filename("data", "examples", name, NULL);
    return test_read(relative);
}

AditTable *test_parse(const char *name, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    AditTable *table = adit_read_bytes(bytes, name, NULL, shared_job, &error);
    g_assert_no_error(error);
    return table;
}

AditSettings *test_settings(const char *scheme)
{
    g_autoptr(GError) error = NULL;
    AditSettings *settings = adit_catalog_parse(scheme, &error);
    g_assert_no_error(error);
    return settings;
}

AditModel *test_fit(const char *scheme, const AditTable *table)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) settings = test_settings(scheme);
    AditModel *model = adit_fit(settings, table, shared_job, &error);
    g_assert_no_error(error);
    return model;
}

AditTable *test_filter(const char *scheme, const AditTable *table)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditModel) model = test_fit(scheme, table);
    AditTable *output = adit_model_apply(model, table, shared_job, &error);
    g_assert_no_error(error);
    return output;
}

AditRun *test_try(const char *scheme, const AditTable *table, const char *setup, const AditJob *job,
                  GError **error)
{
    g_auto(AditRequest) request = {adit_pipeline_new(table), test_settings(scheme)};
    const AditKind kind = request.settings->scheme->kind;
    request.setup = adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    g_assert_true(adit_settings_apply(request.setup, setup ? setup : "", NULL));
    return adit_run(&request, STEP_BUDGET, job, error);
}

AditRun *test_run(const char *scheme, const AditTable *table, const char *setup)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditJob) job = adit_job_new();
    AditRun *run = test_try(scheme, table, setup, job, &error);
    g_assert_no_error(error);
    return run;
}

static const AditSection *required_section(const AditRun *run, const char *id)
{
    const AditSection *section = adit_report_find(run->report, id);
    if (!section || !section->values)
        g_error("The report has no numbers under “%s”", id);
    return section;
}

double test_number(const AditRun *run, const char *id)
{
    return required_section(run, id)->values[0];
}

void test_assert_values(const AditRun *run, const char *id, double tolerance,
                        const double *expected, gsize count)
{
    const AditSection *section = required_section(run, id);
    g_assert_cmpuint(section->rows * section->columns, ==, count);
    for (gsize i = 0; i < count; i++)
        if (!(fabs(section->values[i] - expected[i]) <= tolerance))
            g_error("%s[%zu] is %.17g, not %.17g", id, i, section->values[i], expected[i]);
}
