/* Clusters a data file with libadit:
 *   cc library-example.c $(pkg-config --cflags --libs adit) -o example
 *   ./example iris.arff "kmeans k=3" */
#include <adit.h>
#include <stdio.h>

static AditRun *cluster(const char *path, const char *scheme, GError **error)
{
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(AditTable) table = adit_read_file(file, NULL, job, error);
    if (!table)
        return NULL;
    g_auto(AditRequest) request = {
        .pipeline = adit_pipeline_new(table),
        .settings = adit_catalog_parse_kind(scheme, ADIT_CLUSTER, error),
    };
    return request.settings ? adit_run(&request, 0, job, error) : NULL;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: %s FILE SCHEME\n", argv[0]);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AditRun) run = cluster(argv[1], argv[2], &error);
    if (!run) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    const AditSection *sizes = adit_report_find(run->report, "sizes");
    for (gsize i = 0; i < sizes->rows; i++)
        printf("Cluster %zu: %.0f rows\n", i + 1, sizes->values[i]);
    printf("Sum of squared errors: %.3f\n", adit_report_number(run->report, "sse"));
    return 0;
}
