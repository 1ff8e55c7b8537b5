#include "engine/evaluate/classes/learning-curve.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"
#include "engine/evaluate/classes/evaluation.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SIZES = 14,
    MOST_SHUFFLES = 20,
    CELLS_FOR_ALL_SHUFFLES = 200000,
    MOST_TESTED = 5000,
};

/* For each size: the loss or gain on the held-out rows and their weight, then those of training. */
enum {
    SUMS_A_SIZE = 4,
};

typedef struct {
    const AditRun *run;
    const AditTable *labelled;
    const guint32 *orders; /* a shuffle after another; each starts with its held-out rows */
    gsize held_out;
    gsize sizes[MOST_SIZES];
    guint size_count;
    const AditJob *job;
} Course;

static void try_size(const Course *course, const AditChunk *chunk)
{
    const AditTable *labelled = course->labelled;
    const guint32 *order = course->orders + chunk->begin / course->size_count * labelled->rows;
    const gsize step = chunk->begin % course->size_count;
    const gsize size = course->sizes[step];
    g_autoptr(AditTable) training =
        adit_table_view(labelled, order + course->held_out, size, chunk->error);
    g_autoptr(AditTable) test =
        adit_table_view(labelled, order, course->held_out + MIN(size, MOST_TESTED), chunk->error);
    g_autofree double *predictions =
        adit_fit_and_predict(course->run, training, test, course->job, chunk->error);
    /* A scheme may refuse very few rows; the curve then starts later. */
    if (g_error_matches(*chunk->error, ADIT_ERROR, ADIT_ERROR_DATA))
        g_clear_error(chunk->error);
    const guint outputs = course->run->model->outputs;
    for (gsize row = 0; predictions && row < test->rows; row++) {
        const double *prediction = predictions + row * outputs;
        const double actual = adit_table_value(test, row, test->class_column);
        const gsize best = adit_argmax(prediction, outputs);
        const double score = adit_table_class(test)->labels ? best == actual && prediction[best] > 0
                                                            : pow(*prediction - actual, 2);
        double *sums = chunk->sums + step * SUMS_A_SIZE + (row < course->held_out ? 0 : 2);
        sums[0] += adit_table_weight(test, row) * score;
        sums[1] += adit_table_weight(test, row);
    }
}

/* Sizes grow by a constant factor, so all the fits together cost a few times the last. */
static void choose_sizes(Course *course)
{
    const double most = course->labelled->rows - course->held_out;
    for (int i = 0; i < MOST_SIZES; i++) {
        const gsize size = (gsize)round(2 * pow(most / 2, i / (MOST_SIZES - 1.0)));
        if (i == 0 || size > course->sizes[course->size_count - 1])
            course->sizes[course->size_count++] = size;
    }
}

static AditTable *tabulate(const Course *course, const double *sums, GError **error)
{
    static const AditField fields[] = {
        {"rows", N_("Training rows"), ADIT_NUMERIC},
        {"held_out", N_("Held-out rows"), ADIT_NUMERIC},
        {"training", N_("Training rows themselves"), ADIT_NUMERIC},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint step = 0; step < course->size_count; step++, sums += SUMS_A_SIZE) {
        if (sums[1] == 0)
            continue;
        adit_records_add_number(records, course->sizes[step]);
        for (int i = 0; i < SUMS_A_SIZE; i += 2) {
            const double mean = sums[i] / sums[i + 1];
            adit_records_add_number(records,
                                    adit_table_class(course->labelled)->labels ? mean : sqrt(mean));
        }
    }
    return adit_records_finish(records, error);
}

AditTable *adit_learning_curve(const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) labelled =
        adit_table_known_rows(run->data, run->data->class_column, error);
    if (!labelled)
        return NULL;
    const gsize rows = labelled->rows;
    if (rows < 4)
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("A learning curve needs at least 4 rows with a class"));
    const gsize shuffles =
        CLAMP(CELLS_FOR_ALL_SHUFFLES / (rows * labelled->columns), 1, MOST_SHUFFLES);
    g_autofree guint32 *orders = adit_new(guint32, shuffles * rows, error);
    if (!orders)
        return NULL;
    AditRandom random = adit_random_seeded(run->seed);
    for (gsize i = 0; i < shuffles * rows; i++)
        orders[i] = i % rows;
    for (gsize shuffle = 0; shuffle < shuffles; shuffle++)
        adit_random_shuffle(&random, orders + shuffle * rows, rows);
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    quiet.seed = run->seed;
    Course course = {run, labelled, orders, MIN(rows / 4, MOST_TESTED), .job = &quiet};
    choose_sizes(&course);
    double sums[MOST_SIZES * SUMS_A_SIZE];
    const AditJob limited = adit_job_for_refits(run, job);
    return adit_parallel_sum(&limited, shuffles * course.size_count, 1, try_size, &course, sums,
                             G_N_ELEMENTS(sums), error)
               ? tabulate(&course, sums, error)
               : NULL;
}
