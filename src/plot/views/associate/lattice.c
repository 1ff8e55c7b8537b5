/* Every candidate as a chip, a band a level, and beside them the story of the chosen one. */
#include "plot/views/associate/lattice-story.h"

#include <string.h>

enum {
    MOST_RARE_ITEMS = 24,
};

/* A candidate, or an item that fell short. */
typedef struct {
    AditCandidate candidate; /* a rare item's set is 0 */
    guint item;              /* of a chip of the first level */
    char *label;
    AditRect box;
} Chip;

typedef struct {
    AditRect area;
    double offset;
    double overflow;
} Pane;

typedef struct {
    AditFigure figure;
    AditRun *run;
    const AditRuleModel *model;
    AditLattice *lattice;
    AditLegend *legend;
    GArray *chips; /* Chip, by level */
    GArray *story; /* AditStoryLine */
    guint rare_items;
    guint64 chosen;
    gboolean placed; /* the levels are scrolled to where they belong */
    Pane levels;
    Pane side;
} Lattice;

static guint level_of(const Chip *chip)
{
    return MAX(__builtin_popcountll(chip->candidate.set), 1);
}

static void add_chips(Lattice *self)
{
    const AditItems *items = self->model->items;
    const AditLattice *lattice = self->lattice;
    self->rare_items = items->count - lattice->item_count;
    for (guint item = 0, frequent = 0; item < items->count; item++) {
        Chip chip = {{.count = items->items[item].count, .fate = ADIT_CANDIDATE_SHORT}, item};
        if (frequent < lattice->item_count && lattice->items[frequent] == item)
            chip.candidate = *adit_lattice_get(lattice, frequent++);
        else if (self->rare_items > MOST_RARE_ITEMS)
            continue;
        chip.label = g_strdup_printf("%s%s%s · %u", adit_set_code(chip.candidate.set).text,
                                     chip.candidate.set ? ": " : "", adit_item_name(items, item),
                                     chip.candidate.count);
        g_array_append_val(self->chips, chip);
    }
    for (guint i = lattice->item_count; i < lattice->candidates->len; i++) {
        Chip chip = {*adit_lattice_get(lattice, i)};
        const AditSetCode code = adit_set_code(chip.candidate.set);
        chip.label = chip.candidate.fate >= ADIT_CANDIDATE_PRUNED
                         ? g_strdup(code.text)
                         : g_strdup_printf("%s %u", code.text, chip.candidate.count);
        g_array_append_val(self->chips, chip);
    }
}

static AditPaint fate_paint(AditCandidateFate fate)
{
    if (fate == ADIT_CANDIDATE_WAITING)
        return adit_faded(ADIT_MUTED, 0.3);
    return fate == ADIT_CANDIDATE_PRUNED ? adit_faded(ADIT_MUTED, 0.12)
                                         : adit_faded(adit_group_paint(fate), 0.32);
}

/* For the level that begins with the chip @first. */
static char *level_heading(const Lattice *self, guint first)
{
    const Chip *chips = (const Chip *)self->chips->data;
    const guint level = level_of(&chips[first]);
    guint fates[ADIT_CANDIDATE_WAITING + 1] = {0}, end = first;
    for (; end < self->chips->len && level_of(&chips[end]) == level; end++)
        fates[chips[end].candidate.fate]++;
    if (fates[ADIT_CANDIDATE_WAITING] > 0)
        return self->model->stage == ADIT_LEVEL_JOINED
                   ? g_strdup_printf(_("Size %u: %u joined"), level, end - first)
                   : g_strdup_printf(_("Size %u: %u joined, %u pruned"), level, end - first,
                                     fates[ADIT_CANDIDATE_PRUNED]);
    if (level == 1)
        return g_strdup_printf(_("Size 1: %u counted, %u frequent"), self->model->items->count,
                               fates[ADIT_CANDIDATE_FREQUENT]);
    return g_strdup_printf(_("Size %u: %u joined, %u pruned, %u short, %u frequent"), level,
                           end - first, fates[ADIT_CANDIDATE_PRUNED], fates[ADIT_CANDIDATE_SHORT],
                           fates[ADIT_CANDIDATE_FREQUENT]);
}

#define CHIP_TEXT_SIZE 0.82

/* Gives each chip its box, with room for the headings, and returns the bottom of the last. */
static double lay_out_levels(Lattice *self, const AditCanvas *canvas)
{
    const AditRect area = self->levels.area;
    const double pitch = adit_scaled(canvas, 20), gap = adit_scaled(canvas, 3);
    Chip *chips = (Chip *)self->chips->data;
    double y = area.y - self->levels.offset;
    for (guint first = 0, end = 0; first < self->chips->len; first = end) {
        const Chip *longest = &chips[first];
        for (; end < self->chips->len && level_of(&chips[end]) == level_of(longest); end++)
            if (strlen(chips[end].label) > strlen(longest->label))
                longest = &chips[end];
        y += pitch;
        const double least =
            adit_text_width(canvas, longest->label, (AditTextStyle){.size = CHIP_TEXT_SIZE}) +
            (4 + MIN(level_of(longest), 4)) * gap;
        const guint columns = (guint)MAX(area.width / least, 1);
        const double width = area.width / columns;
        for (guint i = 0; i < end - first; i++) {
            const guint row = i / columns;
            chips[first + i].box = (AditRect){area.x + i % columns * width + 1, y + row * pitch,
                                              width - gap, pitch - gap};
        }
        y = chips[end - 1].box.y + pitch + 2 * gap;
    }
    return y;
}

static gboolean is_parent(guint64 subset, guint64 set)
{
    return subset && (subset & ~set) == 0 && __builtin_popcountll(subset ^ set) == 1;
}

static const Chip *chosen_chip(const Lattice *self)
{
    const Chip *chip = (const Chip *)self->chips->data;
    while (chip->candidate.set != self->chosen)
        chip++;
    return chip;
}

static void draw_links(const Lattice *self, const AditCanvas *canvas)
{
    const Chip *chips = (const Chip *)self->chips->data, *chosen = chosen_chip(self);
    const guint64 last = adit_set_last(self->chosen);
    for (const Chip *chip = chips; chip < chosen; chip++) {
        if (!is_parent(chip->candidate.set, self->chosen))
            continue;
        const gboolean joined =
            (chip->candidate.set ^ self->chosen) >= adit_set_last(self->chosen ^ last);
        cairo_set_dash(canvas->cr, (const double[]){4, 3}, joined ? 0 : 2, 0);
        adit_draw_line(canvas,
                       (AditPoint){adit_rect_centre(chip->box).x, chip->box.y + chip->box.height},
                       (AditPoint){adit_rect_centre(chosen->box).x, chosen->box.y}, ADIT_INK, 1.3);
    }
    cairo_set_dash(canvas->cr, NULL, 0, 0);
}

static void draw_heading(const Lattice *self, const AditCanvas *canvas, guint first)
{
    g_autofree char *heading = level_heading(self, first);
    const AditPoint at = {self->levels.area.x, g_array_index(self->chips, Chip, first).box.y - 2};
    const AditTextStyle style = {
        .size = 0.92, .align_y = 1, .max_width = self->levels.area.width, .bold = TRUE};
    adit_path_rounded(canvas, adit_measure_text(canvas, heading, at, style), 0);
    adit_finish_path(canvas, adit_faded(ADIT_PAPER, 0.85), (AditPaint){0}, 0);
    adit_draw_text(canvas, heading, at, style);
}

/* A step of the search opens with the chosen set in sight. */
static void reveal_chosen(Lattice *self, const AditCanvas *canvas)
{
    Pane *pane = &self->levels;
    const double bottom = lay_out_levels(self, canvas) - pane->area.y - pane->area.height;
    const double above = chosen_chip(self)->box.y - pane->area.y - pane->area.height / 3;
    pane->offset = MAX(MIN(bottom, above), 0);
    self->placed = TRUE;
}

static double draw_levels(Lattice *self, const AditCanvas *canvas)
{
    const double bottom = lay_out_levels(self, canvas);
    draw_links(self, canvas);
    for (guint i = 0; i < self->chips->len; i++) {
        const Chip *chip = &g_array_index(self->chips, Chip, i);
        if (i == 0 || level_of(chip) != level_of(chip - 1))
            draw_heading(self, canvas, i);
        if (!adit_rects_overlap(chip->box, self->levels.area))
            continue;
        const gboolean chosen = chip->candidate.set == self->chosen;
        const gboolean marked = chosen || is_parent(chip->candidate.set, self->chosen);
        adit_path_rounded(canvas, chip->box, adit_scaled(canvas, 4));
        adit_set_paint(canvas, adit_faded(ADIT_PAPER, 0.8)); /* the links pass behind */
        cairo_fill_preserve(canvas->cr);
        adit_finish_path(canvas, fate_paint(chip->candidate.fate),
                         marked ? ADIT_INK : (AditPaint){0}, chosen ? 2 : 1);
        const gboolean pruned = chip->candidate.fate == ADIT_CANDIDATE_PRUNED;
        const AditRect text =
            adit_draw_text(canvas, chip->label, adit_rect_centre(chip->box),
                           (AditTextStyle){pruned ? ADIT_MUTED : ADIT_INK, CHIP_TEXT_SIZE, 0.5, 0.5,
                                           chip->box.width});
        const double middle = adit_rect_centre(text).y;
        if (pruned)
            adit_draw_line(canvas, (AditPoint){text.x - 2, middle},
                           (AditPoint){text.x + text.width + 2, middle},
                           adit_faded(ADIT_MUTED, 0.6), 1);
    }
    return bottom;
}

static double draw_story(Lattice *self, const AditCanvas *canvas)
{
    const AditRect area = self->side.area;
    double y = area.y - self->side.offset, height = 0;
    for (guint i = 0; i < self->story->len; i++) {
        const AditStoryLine *line = &g_array_index(self->story, AditStoryLine, i);
        AditTextStyle style = line->style;
        y += height + adit_scaled(canvas, line->space);
        /* The rules, which may be thousands, are all as high as the one before. */
        if (line->figures && !style.bold && y > area.y + area.height)
            continue;
        style.max_width = area.width;
        height = adit_draw_text(canvas, line->text, (AditPoint){area.x, y}, style).height;
        style.align_x = 1;
        if (line->figures)
            adit_draw_text(canvas, line->figures, (AditPoint){area.x + area.width, y}, style);
    }
    return y + height;
}

static void draw_pane(Lattice *self, const AditCanvas *canvas, Pane *pane,
                      double (*draw_content)(Lattice *, const AditCanvas *))
{
    const AditRect area = pane->area;
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, area.x, area.y, area.width + 1, area.height);
    cairo_clip(canvas->cr);
    const double height = draw_content(self, canvas) + pane->offset - area.y;
    cairo_restore(canvas->cr);
    pane->overflow = MAX(height - area.height, 0);
    if (pane->overflow == 0)
        return;
    const double share = area.height / height;
    adit_path_rounded(
        canvas,
        (AditRect){area.x + area.width + 2, area.y + pane->offset * share, 4, area.height * share},
        2);
    adit_finish_path(canvas, adit_faded(ADIT_MUTED, 0.6), (AditPaint){0}, 0);
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Lattice *self = (Lattice *)figure;
    AditRect area = adit_rect_inset(bounds, adit_scaled(canvas, 10));
    const double side = MIN(adit_scaled(canvas, 170), area.width / 3),
                 gap = adit_scaled(canvas, 18);
    self->side.area = (AditRect){area.x + area.width - side, area.y, side, area.height};
    area.width -= side + gap;
    self->levels.area = adit_legend_draw(self->legend, canvas, area);
    if (!self->placed && self->model->stage != ADIT_SEARCH_ENDED)
        reveal_chosen(self, canvas);
    draw_pane(self, canvas, &self->levels, draw_levels);
    draw_pane(self, canvas, &self->side, draw_story);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const Lattice *self = (const Lattice *)figure;
    for (guint i = 0; adit_rect_contains(self->levels.area, pointer.at) && i < self->chips->len;
         i++) {
        const Chip *chip = &g_array_index(self->chips, Chip, i);
        if (!adit_rect_contains(chip->box, pointer.at))
            continue;
        hit->text = adit_lattice_details(self->model, self->lattice, &chip->candidate, chip->item);
        hit->outline = chip->box;
        if (chip->candidate.set)
            hit->view_change = g_strconcat("set=", adit_set_code(chip->candidate.set).text, NULL);
        return TRUE;
    }
    return FALSE;
}

static gboolean move(AditFigure *figure, AditMove movement)
{
    Lattice *self = (Lattice *)figure;
    Pane *pane = movement.at.x >= self->side.area.x ? &self->side : &self->levels;
    const double former = pane->offset;
    const double wanted =
        former - movement.shift.y - (movement.wheel ? 300 * log(movement.zoom) : 0);
    pane->offset = movement.reset ? 0 : CLAMP(wanted, 0, pane->overflow);
    return pane->offset != former;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    Lattice *self = (Lattice *)figure;
    self->placed = ((const Lattice *)former)->run == self->run;
    if (self->placed)
        self->levels = ((const Lattice *)former)->levels;
}

static void clear(AditFigure *figure)
{
    Lattice *self = (Lattice *)figure;
    for (guint i = 0; i < self->chips->len; i++)
        g_free(g_array_index(self->chips, Chip, i).label);
    g_array_unref(self->chips);
    g_array_unref(self->story);
    adit_legend_free(self->legend);
    adit_lattice_free(self->lattice);
    adit_run_unref(self->run);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditFigureClass class = {sizeof(Lattice), clear, draw, hit_test, NULL, move,
                                          follow};
    const AditRuleModel *model = adit_scene_rules(scene);
    GError *failure = NULL;
    g_autoptr(AditLattice) lattice = adit_lattice_new(
        model->items, model->filter.min_count,
        model->stage == ADIT_SEARCH_ENDED ? model->filter.max_size : model->level, job, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    if (!lattice)
        return adit_message_figure(g_strdup_printf(
            _("The lattice shows searches of up to %d frequent items and %s candidates. Raise the "
              "support, or leave out some attributes."),
            ADIT_LATTICE_MAX_ITEMS, adit_count_shown(ADIT_LATTICE_MAX_CANDIDATES).text));
    if (lattice->item_count == 0)
        return adit_message_figure(g_strdup(_("No item is frequent at this support")));
    Lattice *self = (Lattice *)adit_figure_new(
        &class, g_strdup(_("The candidate item sets of each size, and what became of them")));
    self->run = adit_run_ref(scene->run);
    self->model = model;
    adit_lattice_rewind(lattice, model->level, model->stage);
    self->chosen = adit_lattice_choose(lattice, model->stage, adit_settings_text(settings, "set"));
    self->lattice = g_steal_pointer(&lattice);
    self->chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    self->story = adit_lattice_story(model, self->lattice, self->chosen);
    self->legend = adit_legend_new();
    const char *const fates[] = {_("Frequent"), _("Fell short"), _("Pruned")};
    for (guint fate = 0; fate < G_N_ELEMENTS(fates); fate++)
        adit_legend_add(self->legend, fates[fate], ADIT_KEY_BOX, fate_paint(fate), 0);
    if (model->stage == ADIT_LEVEL_JOINED || model->stage == ADIT_LEVEL_PRUNED)
        adit_legend_add(self->legend, _("Waiting"), ADIT_KEY_BOX,
                        fate_paint(ADIT_CANDIDATE_WAITING), 0);
    adit_legend_add(self->legend, _("Joined"), ADIT_KEY_LINE, ADIT_INK, 0);
    adit_legend_add(self->legend, _("Checked"), ADIT_KEY_DASHES, ADIT_INK, 0);
    add_chips(self);
    return &self->figure;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_rules(scene) && adit_rule_model_has_sets(adit_scene_rules(scene));
}

static const AditOption options[] = {
    {"set", N_("Item set"), N_("The letters of the set to explain"), ADIT_OPTION_TEXT,
     .hidden = TRUE},
    {0},
};

const AditView adit_lattice_view = {
    .id = "lattice",
    .title = N_("Lattice"),
    .help = N_("The search level by level: which sets were joined, pruned and counted."),
    .places = ADIT_IN_ASSOCIATE,
    .options = options,
    .suits = suits,
    .build = build,
};
