#include "engine/base/steps.h"

#include "engine/base/memory.h"

#include <string.h>

struct AditSteps {
    GPtrArray *kept;
    gsize budget;
    gsize bytes;
    gsize offered;
    gsize stride;
};

static gsize step_bytes(gsize state_length)
{
    return sizeof(AditStep) + state_length * sizeof(double);
}

static void free_step(AditStep *step)
{
    g_free(step->state);
    g_free(step);
}

AditSteps *adit_steps_new(gsize byte_budget)
{
    AditSteps *steps = g_atomic_rc_box_new0(AditSteps);
    steps->kept = g_ptr_array_new_with_free_func((GDestroyNotify)free_step);
    steps->budget = byte_budget;
    steps->stride = 1;
    return steps;
}

AditSteps *adit_steps_new_like(const AditSteps *steps)
{
    return steps ? adit_steps_new(steps->budget) : NULL;
}

AditSteps *adit_steps_ref(const AditSteps *steps)
{
    return steps ? g_atomic_rc_box_acquire((AditSteps *)steps) : NULL;
}

static void clear_steps(AditSteps *steps)
{
    g_ptr_array_unref(steps->kept);
}

void adit_steps_unref(AditSteps *steps)
{
    g_atomic_rc_box_release_full(steps, (GDestroyNotify)clear_steps);
}

/* Drops the steps from position @first on that do not lie on the stride. */
static void drop_off_stride(AditSteps *steps, guint first)
{
    guint count = first;
    for (guint i = first; i < steps->kept->len; i++) {
        AditStep *step = steps->kept->pdata[i];
        if (step->number % steps->stride != 0) {
            steps->bytes -= step_bytes(step->state_length);
            continue;
        }
        steps->kept->pdata[i] = steps->kept->pdata[count];
        steps->kept->pdata[count++] = step;
    }
    g_ptr_array_set_size(steps->kept, count);
}

void adit_steps_offer(AditSteps *steps, const char *sentence, double objective, const double *state,
                      gsize state_length)
{
    if (!steps)
        return;
    const gsize number = steps->offered++;
    const gsize bytes = step_bytes(state_length);
    if (steps->kept->len > 0)
        drop_off_stride(steps, steps->kept->len - 1);
    while (steps->bytes + bytes > steps->budget && steps->kept->len > 1) {
        steps->stride *= 2;
        drop_off_stride(steps, 0);
    }
    double *copy =
        steps->bytes + bytes <= steps->budget ? adit_new(double, state_length, NULL) : NULL;
    if (!copy)
        return;
    if (state_length > 0)
        memcpy(copy, state, state_length * sizeof *state);
    const AditStep step = {number, sentence, objective, copy, state_length};
    g_ptr_array_add(steps->kept, g_memdup2(&step, sizeof step));
    steps->bytes += bytes;
}

void adit_steps_take(AditSteps *steps, AditStep step)
{
    g_ptr_array_add(steps->kept, g_memdup2(&step, sizeof step));
}

void adit_steps_swap(AditSteps *steps, AditSteps *other)
{
    if (!steps || !other)
        return;
    const AditSteps held = *steps;
    *steps = *other;
    *other = held;
}

gsize adit_steps_count(const AditSteps *steps)
{
    return steps ? steps->kept->len : 0;
}

const AditStep *adit_steps_get(const AditSteps *steps, gsize index)
{
    g_assert(index < steps->kept->len);
    return steps->kept->pdata[index];
}
