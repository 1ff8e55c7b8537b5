/* Every candidate as a chip, a band a level, and beside them the story of the chosen one. Items go
 * by letters, as in textbooks, so that a level of a small table fits on the screen. */
#include "engine/associate/lattice.h"
#include "plot/views/associate/rule-text.h"

#include <string.h>

enum {
    MOST_RARE_ITEMS = 24,
};

static const char LETTERS[ADIT_LATTICE_MAX_ITEMS + 1] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/* A candidate, or an item that fell short. */
typedef struct {
    AditCandidate candidate; /* a rare item's set is 0 */
    guint item;              /* of a chip of the first level */
    char *label;
    AditRect box;
} Chip;

/* A line of the story. */
typedef struct {
    char *text;
    char *figures; /* set to the right; may be NULL */
    AditTextStyle style;
    double space; /* above it */
} Line;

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
    GArray *story; /* Line */
    guint rare_items;
    guint64 chosen;
    Pane levels;
    Pane side;
} Lattice;

typedef struct {
    char text[ADIT_LATTICE_MAX_ITEMS + 1];
} Code;

static Code code_of(guint64 set)
{
    Code code = {0};
    for (char *letter = code.text; set; set &= set - 1)
        *letter++ = LETTERS[__builtin_ctzll(set)];
    return code;
}

static guint level_of(const Chip *chip)
{
    return MAX(__builtin_popcountll(chip->candidate.set), 1);
}

static const char *name_of(const Lattice *self, guint64 single)
{
    return adit_item_name(self->model->items, self->lattice->items[__builtin_ctzll(single)]);
}

static guint32 count_of(const Lattice *self, guint64 set)
{
    return adit_lattice_get(self->lattice, adit_lattice_find(self->lattice, set))->count;
}

static char *tell_origin(guint64 set)
{
    const guint64 last = adit_set_last(set);
    return g_strdup_printf(_("Joined from %s and %s."), code_of(set ^ last).text,
                           code_of(set ^ adit_set_last(set ^ last)).text);
}

static char *tell_fate(const Lattice *self, const AditCandidate *candidate)
{
    const AditNumberText count = adit_count_shown(candidate->count);
    const AditNumberText needed = adit_count_shown(self->model->filter.min_count);
    if (candidate->fate != ADIT_CANDIDATE_PRUNED)
        return g_strdup_printf(candidate->fate == ADIT_CANDIDATE_FREQUENT
                                   ? _("Frequent: its count of %s reaches %s.")
                                   : _("Fell short: its count of %s is below %s."),
                               count.text, needed.text);
    g_autoptr(GString) subsets = g_string_new(NULL);
    for (guint64 rest = candidate->missing; rest; rest &= rest - 1)
        g_string_append_printf(subsets, "%s%s", subsets->len ? ", " : "",
                               code_of(candidate->set ^ (rest & -rest)).text);
    return g_strdup_printf(adit_plural("Pruned without counting: %s is not frequent.",
                                       "Pruned without counting: %s are not frequent.",
                                       __builtin_popcountll(candidate->missing)),
                           subsets->str);
}

static void add_line(const Lattice *self, Line line)
{
    g_array_append_val(self->story, line);
}

static gint compare_premises(gconstpointer first, gconstpointer second, gpointer self)
{
    const guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
    const gint64 difference = (gint64)count_of(self, a) - count_of(self, b);
    return difference ? (difference > 0) - (difference < 0)
                      : __builtin_popcountll(b) - __builtin_popcountll(a);
}

static void tell_rules(Lattice *self, const AditCandidate *candidate)
{
    const AditSettings *settings = self->model->model.settings;
    const guint64 set = candidate->set;
    const double least = adit_settings_option(settings, "min-confidence")
                             ? adit_settings_real(settings, "min-confidence")
                             : 0;
    g_autoptr(GArray) premises = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint64 premise = (set - 1) & set; premise; premise = (premise - 1) & set)
        g_array_prepend_val(premises, premise);
    g_array_sort_with_data(premises, compare_premises, self);
    add_line(self, (Line){g_strdup(_("Its rules")), g_strdup(_("Confidence")), {.bold = TRUE}, 10});
    for (guint i = 0; i < premises->len; i++) {
        const guint64 premise = g_array_index(premises, guint64, i);
        const guint32 covered = count_of(self, premise);
        const double confidence = (double)candidate->count / covered;
        add_line(self, (Line){g_strdup_printf("%s → %s", code_of(premise).text,
                                              code_of(set ^ premise).text),
                              g_strdup_printf("%u/%u = %s", candidate->count, covered,
                                              adit_share_shown(confidence).text),
                              {confidence >= least ? ADIT_INK : ADIT_MUTED, 0.92},
                              1});
    }
    if (least > 0)
        add_line(self, (Line){g_strdup_printf(_("Faint rules are below %s."),
                                              adit_share_shown(least).text),
                              NULL,
                              {ADIT_MUTED, 0.92, .lines = 2},
                              6});
}

static void tell_story(Lattice *self)
{
    const AditCandidate *candidate =
        adit_lattice_get(self->lattice, adit_lattice_find(self->lattice, self->chosen));
    const gboolean joined = __builtin_popcountll(self->chosen) > 1;
    add_line(self,
             (Line){g_strdup(code_of(self->chosen).text), NULL, {.size = 1.15, .bold = TRUE}});
    for (guint64 rest = self->chosen; rest; rest &= rest - 1)
        add_line(self,
                 (Line){g_strdup_printf("%s: %s", code_of(rest & -rest).text, name_of(self, rest)),
                        NULL,
                        {.size = 0.92, .lines = 3},
                        1});
    if (joined)
        add_line(self, (Line){tell_origin(self->chosen), NULL, {.lines = 3}, 10});
    add_line(self, (Line){tell_fate(self, candidate), NULL, {.lines = 6}, joined ? 2 : 10});
    if (joined && candidate->fate == ADIT_CANDIDATE_FREQUENT)
        tell_rules(self, candidate);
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
        chip.label = g_strdup_printf("%s%s%s · %u", code_of(chip.candidate.set).text,
                                     chip.candidate.set ? ": " : "", adit_item_name(items, item),
                                     chip.candidate.count);
        g_array_append_val(self->chips, chip);
    }
    for (guint i = lattice->item_count; i < lattice->candidates->len; i++) {
        Chip chip = {*adit_lattice_get(lattice, i)};
        const Code code = code_of(chip.candidate.set);
        chip.label = chip.candidate.fate == ADIT_CANDIDATE_PRUNED
                         ? g_strdup(code.text)
                         : g_strdup_printf("%s %u", code.text, chip.candidate.count);
        g_array_append_val(self->chips, chip);
    }
}

/* The set that @code names; else the most frequent one of the largest size up to three. */
static guint64 choose_set(const AditLattice *lattice, const char *code)
{
    guint64 set = 0;
    for (; *code && strchr(LETTERS, *code); code++)
        set |= 1ULL << (strchr(LETTERS, *code) - LETTERS);
    if (adit_lattice_find(lattice, set) >= 0)
        return set;
    const AditCandidate *best = adit_lattice_get(lattice, 0);
    for (guint i = 1; i < lattice->candidates->len; i++) {
        const AditCandidate *candidate = adit_lattice_get(lattice, i);
        const int size = __builtin_popcountll(candidate->set);
        if (candidate->fate == ADIT_CANDIDATE_FREQUENT && size <= 3 &&
            (size > __builtin_popcountll(best->set) || candidate->count > best->count))
            best = candidate;
    }
    return best->set;
}

static AditPaint fate_paint(AditCandidateFate fate)
{
    return fate == ADIT_CANDIDATE_PRUNED ? adit_faded(ADIT_MUTED, 0.12)
                                         : adit_faded(adit_group_paint(fate), 0.32);
}

static char *level_heading(const Lattice *self, guint first, guint end)
{
    const guint level = level_of(&g_array_index(self->chips, Chip, first));
    guint fates[3] = {0};
    for (guint i = first; i < end; i++)
        fates[g_array_index(self->chips, Chip, i).candidate.fate]++;
    if (level == 1)
        return g_strdup_printf(_("Size 1: %u counted, %u frequent"), self->model->items->count,
                               fates[ADIT_CANDIDATE_FREQUENT]);
    return g_strdup_printf(_("Size %u: %u joined, %u pruned, %u short, %u frequent"), level,
                           end - first, fates[ADIT_CANDIDATE_PRUNED], fates[ADIT_CANDIDATE_SHORT],
                           fates[ADIT_CANDIDATE_FREQUENT]);
}

#define CHIP_TEXT_SIZE 0.82

/* Draws the headings, gives each chip its box, and returns the bottom of the last. */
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
        g_autofree char *heading = level_heading(self, first, end);
        y += gap +
             adit_draw_text(canvas, heading, (AditPoint){area.x, y},
                            (AditTextStyle){.size = 0.92, .bold = TRUE, .max_width = area.width})
                 .height;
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
        y = chips[end - 1].box.y + pitch + 3 * gap;
    }
    return y;
}

static gboolean is_parent(guint64 subset, guint64 set)
{
    return subset && (subset & ~set) == 0 && __builtin_popcountll(subset ^ set) == 1;
}

static void draw_links(const Lattice *self, const AditCanvas *canvas)
{
    const Chip *chips = (const Chip *)self->chips->data, *chosen = chips;
    while (chosen->candidate.set != self->chosen)
        chosen++;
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

static double draw_levels(Lattice *self, const AditCanvas *canvas)
{
    const double bottom = lay_out_levels(self, canvas);
    draw_links(self, canvas);
    for (guint i = 0; i < self->chips->len; i++) {
        const Chip *chip = &g_array_index(self->chips, Chip, i);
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
    for (guint i = 0; i < self->story->len; i++, y += height) {
        const Line *line = &g_array_index(self->story, Line, i);
        AditTextStyle style = line->style;
        y += adit_scaled(canvas, line->space);
        /* The rules, which may be thousands, are all as high as the one before. */
        if (line->figures && !style.bold && y > area.y + area.height)
            continue;
        style.max_width = area.width;
        height = adit_draw_text(canvas, line->text, (AditPoint){area.x, y}, style).height;
        style.align_x = 1;
        if (line->figures)
            adit_draw_text(canvas, line->figures, (AditPoint){area.x + area.width, y}, style);
    }
    return y;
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
    draw_pane(self, canvas, &self->levels, draw_levels);
    draw_pane(self, canvas, &self->side, draw_story);
}

static char *describe_chip(const Lattice *self, const Chip *chip)
{
    const guint64 set = chip->candidate.set;
    g_autoptr(GString) names =
        g_string_new(set ? NULL : adit_item_name(self->model->items, chip->item));
    for (guint64 rest = set; rest; rest &= rest - 1)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name_of(self, rest));
    g_autofree char *origin = level_of(chip) > 1 ? tell_origin(set) : NULL;
    g_autofree char *fate = tell_fate(self, &chip->candidate);
    return g_strjoin("\n", names->str, fate, origin, NULL);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const Lattice *self = (const Lattice *)figure;
    for (guint i = 0; adit_rect_contains(self->levels.area, pointer.at) && i < self->chips->len;
         i++) {
        const Chip *chip = &g_array_index(self->chips, Chip, i);
        if (!adit_rect_contains(chip->box, pointer.at))
            continue;
        hit->text = describe_chip(self, chip);
        hit->outline = chip->box;
        if (chip->candidate.set)
            hit->view_change = g_strconcat("set=", code_of(chip->candidate.set).text, NULL);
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
    if (((const Lattice *)former)->run == self->run)
        self->levels = ((const Lattice *)former)->levels;
}

static void clear(AditFigure *figure)
{
    Lattice *self = (Lattice *)figure;
    for (guint i = 0; i < self->chips->len; i++)
        g_free(g_array_index(self->chips, Chip, i).label);
    for (guint i = 0; i < self->story->len; i++) {
        g_free(g_array_index(self->story, Line, i).text);
        g_free(g_array_index(self->story, Line, i).figures);
    }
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
    g_autoptr(AditLattice) lattice = adit_lattice_new(model->items, model->filter.min_count,
                                                      model->filter.max_size, job, &failure);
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
    self->chosen = choose_set(lattice, adit_settings_text(settings, "set"));
    self->lattice = g_steal_pointer(&lattice);
    self->chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    self->story = g_array_new(FALSE, FALSE, sizeof(Line));
    self->legend = adit_legend_new();
    const char *const fates[] = {_("Frequent"), _("Fell short"), _("Pruned")};
    for (guint fate = 0; fate < G_N_ELEMENTS(fates); fate++)
        adit_legend_add(self->legend, fates[fate], ADIT_KEY_BOX, fate_paint(fate), 0);
    adit_legend_add(self->legend, _("Joined"), ADIT_KEY_LINE, ADIT_INK, 0);
    adit_legend_add(self->legend, _("Checked"), ADIT_KEY_DASHES, ADIT_INK, 0);
    add_chips(self);
    tell_story(self);
    return &self->figure;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_rules(scene) && adit_scene_rules(scene)->sets;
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
