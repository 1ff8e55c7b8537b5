/* The pass that writes memberships, densities and fillings. */
#include "engine/cluster/mixture/pass.h"

#include <math.h>
#include <string.h>

static double likeliest_label(const AditMixtureWorker *worker, const AditVariable *variable,
                              int lane)
{
    const AditMixture *mixture = worker->pass->mixture;
    double best = 0;
    double best_share = 0;
    for (guint label = 0; label < variable->labels; label++) {
        double share = 0;
        for (gsize c = 0; c < mixture->k; c++)
            share += worker->shares[c * ADIT_LANES + lane] *
                     adit_component(mixture, c).shares[variable->first_slot + label];
        if (share > best_share) {
            best_share = share;
            best = label;
        }
    }
    return best;
}

/* Adds the component's share of the missing cells' expected coordinates. */
static void add_expectations(const AditMixtureWorker *worker, gsize block, gsize c)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixtureLayout *layout = pass->mixture->layout;
    const gsize correlated = adit_mixture_is_full(pass->mixture) ? layout->continuous : 0;
    if (correlated > 0)
        adit_worker_gaps(worker, adit_pass_block(pass, block, 0), c, worker->gaps, NULL, NULL,
                         NULL);
    for (gsize v = 0; v < layout->numeric; v++) {
        double *column = pass->outputs.fillings[v];
        for (int lane = 0; column && lane < adit_pass_lanes(pass, block); lane++) {
            if (!isnan(column[block * ADIT_LANES + lane]))
                continue;
            worker->expected[v * ADIT_LANES + lane] +=
                worker->shares[c * ADIT_LANES + lane] *
                (adit_component(pass->mixture, c).means[v] +
                 (v < correlated ? worker->gaps[v * ADIT_LANES + lane] : 0));
        }
    }
}

static void fill_block(const AditMixtureWorker *worker, gsize block)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixtureLayout *layout = pass->mixture->layout;
    memset(worker->expected, 0, (gsize)layout->numeric * ADIT_LANES * sizeof(double));
    for (gsize c = 0; c < pass->mixture->k; c++)
        add_expectations(worker, block, c);
    for (gsize v = 0; v < layout->count; v++) {
        const AditVariable *variable = &layout->variables[v];
        for (int lane = 0; pass->outputs.fillings[v] && lane < adit_pass_lanes(pass, block);
             lane++) {
            double *cell = &pass->outputs.fillings[v][block * ADIT_LANES + lane];
            if (!isnan(*cell))
                continue;
            *cell = variable->labels
                        ? likeliest_label(worker, variable, lane)
                        : adit_variable_decode(variable, worker->expected[v * ADIT_LANES + lane]);
            if (variable->kind == ADIT_VARIABLE_POISSON)
                *cell = round(*cell);
        }
    }
}

static void write_outputs(const AditMixtureWorker *worker, gsize block, const double *log_densities)
{
    const AditMixtureOutputs *outputs = &worker->pass->outputs;
    const gsize k = worker->pass->mixture->k;
    if (outputs->clusters)
        adit_pass_write_clusters(worker->pass, block, worker->shares);
    for (int lane = 0; lane < adit_pass_lanes(worker->pass, block); lane++) {
        const gsize row = block * ADIT_LANES + lane;
        for (gsize c = 0; outputs->memberships && c < k; c++)
            outputs->memberships[row * k + c] = worker->shares[c * ADIT_LANES + lane];
        if (outputs->log_densities)
            outputs->log_densities[row] = log_densities[lane];
    }
}

static void apply_chunk(const AditMixturePass *pass, const AditChunk *chunk)
{
    g_auto(AditMixtureWorker) worker = {pass};
    if (!adit_worker_start(&worker, 1, chunk->error))
        return;
    for (gsize block = chunk->begin; block < chunk->end && adit_job_check(pass->job, chunk->error);
         block++) {
        double log_densities[ADIT_LANES];
        adit_worker_weigh(&worker, block, worker.shares, log_densities);
        write_outputs(&worker, block, log_densities);
        if (pass->outputs.fillings)
            fill_block(&worker, block);
    }
}

gboolean adit_mixture_apply(const AditMixture *mixture, const AditMixtureRows *rows,
                            AditMixtureOutputs outputs, const AditJob *job, GError **error)
{
    return adit_pass_run((AditMixturePass){mixture, rows, job, .outputs = outputs}, apply_chunk,
                         NULL, error);
}
