#include "engine/cluster/hierarchy/concept-tree.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

/* A row on its way down, at one concept. */
typedef struct {
    const AditConceptLayout *layout;
    const double *values;
    double own_quality; /* of the row alone */
    double rows;        /* of the concept with the row, as is the next */
    double quality;
} Arrival;

/* What some children could do with the row. A score is the sum of rows times quality. */
typedef struct {
    double score; /* without the row */
    guint hosts[2];
    double gain; /* in the score, if the row joins the first host */
    AditConceptMove move;
    double utility;
    double utilities[ADIT_CONCEPT_MOVES];
} Choice;

/* Scores often tie exactly, and rounding must not decide then. */
static gboolean exceeds(double a, double b, double scale)
{
    return a > b + 1e-13 * scale;
}

static double utility_of(const Arrival *arrival, double score, guint children)
{
    return (score / arrival->rows - arrival->quality) / children;
}

static double score_of(const AditConcept *concept)
{
    return concept->rows * concept->quality;
}

static void consider(Choice *choice, const Arrival *arrival, AditConceptMove move, double utility)
{
    choice->utilities[move] = utility;
    if (exceeds(utility, choice->utility, arrival->own_quality)) {
        choice->move = move;
        choice->utility = utility;
    }
}

static Choice choose_host(const Arrival *arrival, const GPtrArray *children)
{
    const double scale = arrival->own_quality * arrival->rows;
    Choice choice = {
        .gain = -HUGE_VAL, .move = ADIT_CONCEPT_NEW_LEAF, .utilities = {NAN, NAN, NAN, NAN, NAN}};
    double second_gain = -HUGE_VAL;
    for (guint i = 0; i < children->len; i++) {
        const AditConcept *child = children->pdata[i];
        const double gain =
            (child->rows + 1) *
                adit_profile_quality(arrival->layout, child->profile, arrival->values) -
            score_of(child);
        choice.score += score_of(child);
        if (exceeds(gain, choice.gain, scale)) {
            choice.hosts[1] = choice.hosts[0];
            second_gain = choice.gain;
            choice.hosts[0] = i;
            choice.gain = gain;
        } else if (exceeds(gain, second_gain, scale)) {
            choice.hosts[1] = i;
            second_gain = gain;
        }
    }
    choice.utility = choice.utilities[ADIT_CONCEPT_NEW_LEAF] =
        utility_of(arrival, choice.score + arrival->own_quality, children->len + 1);
    consider(&choice, arrival, ADIT_CONCEPT_JOINED,
             utility_of(arrival, choice.score + choice.gain, children->len));
    return choice;
}

static Choice choose_host_or_merge(const AditConceptTree *tree, const Arrival *arrival,
                                   const GPtrArray *children)
{
    Choice choice = choose_host(arrival, children);
    /* Merging the only two children would gain nothing. */
    if (children->len < 3)
        return choice;
    const AditConcept *a = children->pdata[choice.hosts[0]];
    const AditConcept *b = children->pdata[choice.hosts[1]];
    adit_profile_unite(tree->layout, a->profile, b->profile, tree->scratch_profile);
    const double merged =
        (a->rows + b->rows + 1) *
        adit_profile_quality(tree->layout, tree->scratch_profile, arrival->values);
    consider(
        &choice, arrival, ADIT_CONCEPT_MERGED,
        utility_of(arrival, choice.score - score_of(a) - score_of(b) + merged, children->len - 1));
    return choice;
}

static void promote_grandchildren(GPtrArray *children, guint index)
{
    const AditConcept *child = g_ptr_array_steal_index(children, index);
    g_ptr_array_extend(children, child->children, NULL, NULL);
}

static Choice choose_move(const AditConceptTree *tree, const Arrival *arrival, GPtrArray *children)
{
    Choice choice = choose_host_or_merge(tree, arrival, children);
    if (!((const AditConcept *)children->pdata[choice.hosts[0]])->children)
        return choice;
    g_ptr_array_set_size(tree->scratch_children, 0);
    g_ptr_array_extend(tree->scratch_children, children, NULL, NULL);
    promote_grandchildren(tree->scratch_children, choice.hosts[0]);
    consider(&choice, arrival, ADIT_CONCEPT_SPLIT,
             choose_host_or_merge(tree, arrival, tree->scratch_children).utility);
    return choice;
}

static void empty_concept(AditConcept *concept)
{
    g_clear_pointer(&concept->children, g_ptr_array_unref);
    g_clear_pointer(&concept->profile, g_free);
}

static void free_concept(AditConcept *concept)
{
    empty_concept(concept);
    g_free(concept);
}

static AditConcept *new_concept(const AditConceptTree *tree, GError **error)
{
    AditConcept *concept = adit_new(AditConcept, 1, error);
    if (!concept)
        return NULL;
    g_ptr_array_add(tree->concepts, concept);
    concept->profile = adit_new(double, tree->layout->width, error);
    return concept->profile ? concept : NULL;
}

static AditConcept *new_parent(const AditConceptTree *tree, AditConcept *a, AditConcept *b,
                               GError **error)
{
    AditConcept *parent = new_concept(tree, error);
    if (!parent)
        return NULL;
    parent->rows = a->rows + b->rows;
    adit_profile_unite(tree->layout, a->profile, b->profile, parent->profile);
    parent->quality = adit_profile_quality(tree->layout, parent->profile, NULL);
    parent->children = g_ptr_array_sized_new(2);
    g_ptr_array_add(parent->children, a);
    g_ptr_array_add(parent->children, b);
    return parent;
}

static AditConcept *take_row(AditConcept *concept, const Arrival *arrival)
{
    adit_profile_add(arrival->layout, concept->profile, arrival->values);
    concept->rows = arrival->rows;
    concept->quality = arrival->quality;
    return concept;
}

static AditConcept *new_leaf(const AditConceptTree *tree, const Arrival *arrival, GError **error)
{
    AditConcept *leaf = new_concept(tree, error);
    const Arrival alone = {arrival->layout, arrival->values, .rows = 1,
                           .quality = arrival->own_quality};
    return leaf ? take_row(leaf, &alone) : NULL;
}

static void cut_off_children(AditConcept *concept)
{
    g_autoptr(GPtrArray) pending = g_steal_pointer(&concept->children);
    while (pending->len > 0) {
        AditConcept *descendant = g_ptr_array_steal_index(pending, pending->len - 1);
        if (descendant->children)
            g_ptr_array_extend(pending, descendant->children, NULL, NULL);
        descendant->heir = concept;
        empty_concept(descendant);
    }
}

static void note_decision(AditConceptTree *tree, AditConcept *const *place, AditConceptMove move,
                          const double *utilities)
{
    if (move <= tree->boldest.move)
        return;
    tree->boldest.move = move;
    tree->boldest.at_root = place == &tree->root;
    memcpy(tree->boldest.utilities, utilities, sizeof tree->boldest.utilities);
}

/* A leaf keeps its rows and moves down a level, unless telling the row apart is not worth it. */
static AditConcept *reach_leaf(AditConceptTree *tree, AditConcept **place, const Arrival *arrival,
                               GError **error)
{
    const double utility = utility_of(arrival, score_of(*place) + arrival->own_quality, 2);
    if ((*place)->rows == 0 || !exceeds(utility, tree->cutoff, arrival->own_quality))
        return take_row(*place, arrival);
    AditConcept *leaf = new_leaf(tree, arrival, error);
    AditConcept *parent = leaf ? new_parent(tree, *place, leaf, error) : NULL;
    if (!parent)
        return NULL;
    *place = parent;
    note_decision(tree, place, ADIT_CONCEPT_NEW_LEAF,
                  (const double[]){NAN, utility, NAN, NAN, NAN});
    return leaf;
}

static gboolean merge_hosts(AditConceptTree *tree, GPtrArray *children, const guint *hosts,
                            GError **error)
{
    AditConcept *parent =
        new_parent(tree, children->pdata[hosts[0]], children->pdata[hosts[1]], error);
    if (!parent)
        return FALSE;
    g_ptr_array_remove_index(children, MAX(hosts[0], hosts[1]));
    g_ptr_array_remove_index(children, MIN(hosts[0], hosts[1]));
    g_ptr_array_add(children, parent);
    tree->merges++;
    return TRUE;
}

static Arrival arrive(const AditConceptTree *tree, const AditConcept *concept, const double *values,
                      double own_quality)
{
    return (Arrival){tree->layout, values, own_quality, concept->rows + 1,
                     adit_profile_quality(tree->layout, concept->profile, values)};
}

static double quality_alone(const AditConceptLayout *layout, const double *values)
{
    double quality = 0;
    for (guint i = 0; i < layout->count; i++) {
        const AditConceptAttribute *attribute = &layout->attributes[i];
        quality += attribute->labels ? !isnan(values[i]) : attribute->reward / attribute->acuity;
    }
    return quality;
}

AditConcept *adit_concept_tree_add(AditConceptTree *tree, const double *values, GError **error)
{
    const double own_quality = quality_alone(tree->layout, values);
    tree->boldest.move = ADIT_CONCEPT_ABSORBED;
    for (AditConcept **place = &tree->root;;) {
        AditConcept *concept = *place;
        GPtrArray *children = concept->children;
        const Arrival arrival = arrive(tree, concept, values, own_quality);
        if (!children)
            return reach_leaf(tree, place, &arrival, error);
        const Choice choice = choose_move(tree, &arrival, children);
        if (!exceeds(choice.utility, tree->cutoff, own_quality)) {
            cut_off_children(concept);
            return take_row(concept, &arrival);
        }
        note_decision(tree, place, choice.move, choice.utilities);
        if (choice.move == ADIT_CONCEPT_SPLIT) {
            AditConcept *host = children->pdata[choice.hosts[0]];
            promote_grandchildren(children, choice.hosts[0]);
            empty_concept(host);
            tree->splits++;
            continue;
        }
        take_row(concept, &arrival);
        if (choice.move == ADIT_CONCEPT_NEW_LEAF) {
            AditConcept *leaf = new_leaf(tree, &arrival, error);
            g_ptr_array_add(children, leaf);
            return leaf;
        }
        const gboolean merging = choice.move == ADIT_CONCEPT_MERGED;
        if (merging && !merge_hosts(tree, children, choice.hosts, error))
            return NULL;
        place = (AditConcept **)&children->pdata[merging ? children->len - 1 : choice.hosts[0]];
    }
}

AditConcept *adit_concept_tree_graft(AditConceptTree *tree, AditConcept *parent,
                                     const double *profile, GError **error)
{
    AditConcept *concept = parent ? new_concept(tree, error) : tree->root;
    if (!concept)
        return NULL;
    memcpy(concept->profile, profile, tree->layout->width * sizeof *profile);
    concept->quality = adit_profile_quality(tree->layout, profile, NULL);
    if (parent && !parent->children)
        parent->children = g_ptr_array_new();
    if (parent)
        g_ptr_array_add(parent->children, concept);
    return concept;
}

AditConcept *adit_concept_holder(AditConcept *leaf)
{
    AditConcept *holder = leaf;
    while (holder->heir)
        holder = holder->heir;
    if (leaf->heir)
        leaf->heir = holder;
    return holder;
}

double adit_concept_utility(const AditConcept *concept)
{
    if (!concept->children)
        return NAN;
    double score = 0;
    for (guint i = 0; i < concept->children->len; i++)
        score += score_of(concept->children->pdata[i]);
    return (score / concept->rows - concept->quality) / concept->children->len;
}

const AditConcept *adit_concept_best_child(const AditConceptTree *tree, const AditConcept *concept,
                                           const double *values, gboolean *alone)
{
    const Arrival arrival = arrive(tree, concept, values, quality_alone(tree->layout, values));
    const Choice choice = choose_host(&arrival, concept->children);
    *alone = choice.move == ADIT_CONCEPT_NEW_LEAF;
    return concept->children->pdata[choice.hosts[0]];
}

AditConceptTree *adit_concept_tree_new(AditConceptLayout *layout, double cutoff, GError **error)
{
    if (!layout)
        return NULL;
    g_autoptr(AditConceptTree) tree = g_new0(AditConceptTree, 1);
    tree->layout = layout;
    tree->cutoff = cutoff;
    tree->concepts = g_ptr_array_new_with_free_func((GDestroyNotify)free_concept);
    tree->scratch_children = g_ptr_array_new();
    tree->scratch_profile = adit_new(double, layout->width, error);
    tree->root = new_concept(tree, error);
    return tree->scratch_profile && tree->root ? g_steal_pointer(&tree) : NULL;
}

void adit_concept_tree_free(AditConceptTree *tree)
{
    adit_concept_layout_free(tree->layout);
    g_ptr_array_unref(tree->concepts);
    g_ptr_array_unref(tree->scratch_children);
    g_free(tree->scratch_profile);
    g_free(tree);
}
