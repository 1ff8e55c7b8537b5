/* Actual classes down, predicted ones across, and each class's recall and precision in the margins.
 */
#include "engine/base/memory.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/common/row-spans.h"
#include "plot/views/common/texts.h"

enum {
    MOST_CLASSES = 30,
};

/* In pixels at the usual font size. */
enum {
    MARGIN = 12,
    LINE_HEIGHT = 22,
    KEY_WIDTH = 16,
    WIDEST_CELL = 150,
    TALLEST_CELL = 112,
};

static const double SLANT = G_PI / 4;

typedef struct {
    AditFigure figure;
    AditReport *report;
    const AditSection *counts;
    const AditTable *scores;
    GArray *classes; /* those that are shown */
    gboolean shares;
    AditRowSpans *spans; /* a position is a shown cell; NULL if cells select nothing */
    char *note;
    AditRect grid;
    AditPoint cell;
    double label_size;
    double label_width; /* of the actual classes */
    double slanted;     /* the room for a predicted class's label, or 0 if they are level */
} Matrix;

static guint class_at(const Matrix *matrix, guint place)
{
    return g_array_index(matrix->classes, guint, place);
}

static const char *name_at(const Matrix *matrix, guint place)
{
    return adit_labels_get(matrix->counts->row_labels, class_at(matrix, place));
}

static double count_at(const Matrix *matrix, guint down, guint across)
{
    return matrix->counts
        ->values[class_at(matrix, down) * matrix->counts->columns + class_at(matrix, across)];
}

static double score_at(const Matrix *matrix, guint place, const char *id)
{
    return adit_table_value(matrix->scores, class_at(matrix, place),
                            adit_table_find(matrix->scores, id));
}

static AditRect box_at(const Matrix *matrix, guint down, guint across)
{
    return (AditRect){matrix->grid.x + across * matrix->cell.x,
                      matrix->grid.y + down * matrix->cell.y, matrix->cell.x, matrix->cell.y};
}

static void lay_out(Matrix *matrix, const AditCanvas *canvas, AditRect bounds)
{
    const double unit = adit_scaled(canvas, 1);
    const guint count = matrix->classes->len;
    const double size = matrix->label_size =
        CLAMP(bounds.height / (count + 7) / (16 * unit), 0.6, 1);
    double widest = 0;
    for (guint i = 0; i < count; i++)
        widest = fmax(
            widest, adit_text_width(canvas, name_at(matrix, i), (AditTextStyle){.size = size}) + 1);
    const AditTextStyle bold = {.bold = TRUE};
    matrix->label_width = fmin(widest, bounds.width / 5);
    const double left =
        LINE_HEIGHT * unit + fmax(matrix->label_width + (KEY_WIDTH + 4) * unit,
                                  adit_text_width(canvas, _("Precision"), bold) - 12 * unit);
    const double right = fmax(adit_text_width(canvas, _("Recall"), bold), 44 * unit) + 12 * unit;
    matrix->cell.x = floor(CLAMP((bounds.width - left - right) / count, 1, WIDEST_CELL * unit));
    const gboolean level = widest + 4 * unit <= matrix->cell.x || matrix->cell.x >= 100 * unit;
    matrix->slanted = level ? 0 : fmin(widest, bounds.height / 4.5);
    const double top =
        (LINE_HEIGHT + (level ? LINE_HEIGHT : 12)) * unit + matrix->slanted * sin(SLANT);
    const double bottom = (LINE_HEIGHT + 4) * unit;
    matrix->cell.y = floor(fmax(
        fmin((bounds.height - top - bottom) / count, fmin(matrix->cell.x, TALLEST_CELL * unit)),
        1));
    const AditPoint extent = {matrix->cell.x * count, matrix->cell.y * count};
    matrix->grid = (AditRect){round(bounds.x + left + (bounds.width - left - right - extent.x) / 2),
                              round(bounds.y + top + (bounds.height - top - bottom - extent.y) / 2),
                              extent.x, extent.y};
}

/* Shrinks the text to fit @width, and leaves it out if it would then be illegible. */
static void draw_fitted(const AditCanvas *canvas, const char *text, AditPoint at,
                        AditTextStyle style, double width)
{
    style.size *= fmin(width / adit_text_width(canvas, text, style), 1);
    if (style.size >= 0.5)
        adit_draw_text(canvas, text, at, style);
}

static void draw_cell(const Matrix *matrix, const AditCanvas *canvas, guint down, guint across)
{
    const double unit = adit_scaled(canvas, 1);
    const AditRect box =
        adit_rect_inset(box_at(matrix, down, across), matrix->cell.y > 30 ? 2 : 0.5);
    const double count = count_at(matrix, down, across);
    const double share = count / score_at(matrix, down, "rows");
    const gsize position = down * matrix->classes->len + across;
    const gboolean selecting = matrix->spans && canvas->selection;
    const gboolean selected = selecting && adit_row_spans_count(matrix->spans, canvas->selection,
                                                                position, position + 1) > 0;
    /* The root keeps a few errors visible. */
    const double strength = (0.12 + 0.8 * sqrt(share)) * (selecting && !selected ? 0.3 : 1);
    const AditPaint fill =
        count > 0 ? adit_paint(ADIT_PAINT_DIVERGING, down == across ? -strength : strength)
                  : adit_faded(ADIT_GRID, 0.5);
    adit_path_rounded(canvas, box, fmin(6 * unit, box.height / 8));
    adit_finish_path(canvas, fill, selected ? ADIT_INK : (AditPaint){0}, 2);
    if (count == 0 && matrix->classes->len > 10)
        return;
    const AditNumberText texts[] = {adit_weight_shown(count), adit_share_shown(share)};
    const gboolean both = count > 0 && box.height > 54 * unit;
    AditTextStyle style = {count > 0 ? adit_paint_on(&canvas->theme, fill) : ADIT_MUTED,
                           fmin(box.height / (14 * unit), CLAMP(box.height / (42 * unit), 1, 2)),
                           0.5, 0.5, .bold = count > 0 && box.height > 24 * unit};
    AditPoint at = adit_rect_centre(box);
    at.y -= both ? 8 * unit : 0;
    draw_fitted(canvas, texts[matrix->shares && count > 0].text, at, style, box.width - 3);
    at.y += (8 + 7 * style.size) * unit;
    if (both)
        draw_fitted(canvas, texts[!matrix->shares].text, at,
                    (AditTextStyle){style.paint, 0.9, 0.5, 0.5}, box.width - 3);
}

static void draw_margins(const Matrix *matrix, const AditCanvas *canvas, guint place)
{
    const double unit = adit_scaled(canvas, 1);
    const double size = matrix->label_size;
    const AditRect grid = matrix->grid;
    const AditPoint centre = adit_rect_centre(box_at(matrix, place, place));
    const char *name = name_at(matrix, place);
    adit_path_shape(canvas, adit_group_shape(class_at(matrix, place)),
                    (AditPoint){grid.x - 9 * unit, centre.y}, 4 * unit * size);
    adit_finish_path(canvas, adit_group_paint(class_at(matrix, place)), (AditPaint){0}, 0);
    adit_draw_text(canvas, name, (AditPoint){grid.x - (KEY_WIDTH + 3) * unit, centre.y},
                   (AditTextStyle){ADIT_INK, size, 1, 0.5, matrix->label_width});
    adit_draw_text(canvas, name, (AditPoint){centre.x, grid.y - 4 * unit},
                   matrix->slanted > 0
                       ? (AditTextStyle){ADIT_INK, size, 0, 0.7, matrix->slanted, .angle = -SLANT}
                       : (AditTextStyle){ADIT_INK, size, 0.5, 1, matrix->cell.x - 2});
    adit_draw_text(canvas, adit_share_shown(score_at(matrix, place, "recall")).text,
                   (AditPoint){grid.x + grid.width + 10 * unit, centre.y},
                   (AditTextStyle){ADIT_INK, size, 0, 0.5});
    const double precision = score_at(matrix, place, "precision");
    const gboolean narrow = matrix->cell.x < 42 * unit * size;
    draw_fitted(
        canvas,
        (narrow ? adit_decimals_shown(100 * precision, 0) : adit_share_shown(precision)).text,
        (AditPoint){centre.x, grid.y + grid.height + 14 * unit},
        (AditTextStyle){ADIT_INK, size, 0.5, 0.5}, matrix->cell.x - 2);
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Matrix *matrix = (Matrix *)figure;
    const double unit = adit_scaled(canvas, 1);
    lay_out(matrix, canvas,
            adit_draw_captions(canvas, adit_rect_inset(bounds, MARGIN * unit), NULL, matrix->note));
    for (guint down = 0; down < matrix->classes->len; down++) {
        draw_margins(matrix, canvas, down);
        for (guint across = 0; across < matrix->classes->len; across++)
            draw_cell(matrix, canvas, down, across);
    }
    const AditRect grid = matrix->grid;
    const AditPoint centre = adit_rect_centre(grid);
    const double above =
        matrix->slanted > 0 ? matrix->slanted * sin(SLANT) + 14 * unit : (LINE_HEIGHT + 4) * unit;
    adit_draw_text(canvas, _("Predicted"), (AditPoint){centre.x, grid.y - above},
                   (AditTextStyle){ADIT_INK, 1, 0.5, 1, .bold = TRUE});
    adit_draw_text(canvas, _("Actual"),
                   (AditPoint){grid.x - matrix->label_width - (KEY_WIDTH + 8) * unit, centre.y},
                   (AditTextStyle){ADIT_INK, 1, 0.5, 1, .angle = -G_PI_2, .bold = TRUE});
    adit_draw_text(canvas, _("Precision"),
                   (AditPoint){grid.x - 5 * unit, grid.y + grid.height + 14 * unit},
                   (AditTextStyle){ADIT_MUTED, 1, 1, 0.5});
    /* Slanted labels lean into the corner above. */
    const gboolean below = matrix->slanted > 0;
    adit_draw_text(canvas, _("Recall"),
                   (AditPoint){grid.x + grid.width + 10 * unit,
                               below ? grid.y + grid.height + 14 * unit : grid.y - 4 * unit},
                   (AditTextStyle){ADIT_MUTED, 1, 0, below ? 0.5 : 1});
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const Matrix *matrix = (const Matrix *)figure;
    const guint count = matrix->classes->len;
    if (matrix->grid.width == 0 || !adit_rect_contains(matrix->grid, pointer.at))
        return FALSE;
    const guint down = MIN((guint)((pointer.at.y - matrix->grid.y) / matrix->cell.y), count - 1);
    const guint across = MIN((guint)((pointer.at.x - matrix->grid.x) / matrix->cell.x), count - 1);
    const double rows = count_at(matrix, down, across);
    g_autofree char *heading = adit_rows_shown(rows);
    hit->text = g_strdup_printf(_("%s\nActual: %s\nPredicted: %s\nShare of the actual class: %s"),
                                heading, name_at(matrix, down), name_at(matrix, across),
                                adit_share_shown(rows / score_at(matrix, down, "rows")).text);
    hit->outline = box_at(matrix, down, across);
    if (pointer.gesture == ADIT_CLICK && matrix->spans)
        hit->rows =
            adit_row_spans_select(matrix->spans, down * count + across, down * count + across + 1);
    return TRUE;
}

static void clear(AditFigure *figure)
{
    Matrix *matrix = (Matrix *)figure;
    adit_report_unref(matrix->report);
    g_clear_pointer(&matrix->classes, g_array_unref);
    g_clear_pointer(&matrix->spans, adit_row_spans_free);
    g_free(matrix->note);
}

/* If there are too many, those that take part in the most errors. */
static gboolean choose_classes(Matrix *matrix, GError **error)
{
    const gsize count = matrix->counts->rows;
    g_autofree double *errors = adit_new(double, count, error);
    for (gsize i = 0; errors && i < count * count; i++) {
        const double wrong = i / count == i % count ? G_MINDOUBLE : matrix->counts->values[i];
        errors[i / count] += wrong;
        errors[i % count] += wrong;
    }
    if (!errors)
        return FALSE;
    matrix->classes = adit_largest_positions(errors, count, MOST_CLASSES);
    if (count > MOST_CLASSES)
        matrix->note = g_strdup_printf(_("Showing the %u of %s classes that are confused most. "
                                         "Recall and precision count them all."),
                                       MOST_CLASSES, adit_count_shown(count).text);
    return TRUE;
}

static AditRowSpans *rows_by_cell(const Matrix *matrix, AditOutcomes outcomes, GError **error)
{
    const guint count = matrix->classes->len;
    g_autofree gint32 *places = adit_new(gint32, matrix->counts->rows, error);
    gint32 *cells = places ? adit_new(gint32, outcomes.table->rows, error) : NULL;
    for (guint place = 0; cells && place < count; place++)
        places[class_at(matrix, place)] = place + 1;
    for (gsize row = 0; cells && row < outcomes.table->rows; row++) {
        const gboolean known = !isnan(outcomes.actual[row] + outcomes.predicted[row]);
        const gint32 down = known ? places[(guint)outcomes.actual[row]] : 0;
        const gint32 across = known ? places[(guint)outcomes.predicted[row]] : 0;
        cells[row] = down && across ? (down - 1) * (gint32)count + across - 1 : -1;
    }
    return adit_row_spans_new(outcomes.table, cells, (gsize)count * count, error);
}

AditFigure *adit_confusion_matrix_figure(const AditRun *run, gboolean shares, GError **error)
{
    static const AditFigureClass class = {sizeof(Matrix), clear, draw, hit_test};
    g_autoptr(AditFigure) figure = adit_figure_new(
        &class, g_strdup_printf(_("Confusion matrix: %s of %s are predicted rightly"),
                                adit_weight_shown(adit_report_number(run->report, "correct")).text,
                                adit_weight_shown(adit_report_number(run->report, "total")).text));
    Matrix *matrix = (Matrix *)figure;
    matrix->report = adit_report_ref(run->report);
    matrix->counts = adit_report_find(run->report, "confusion");
    matrix->scores = adit_report_table(run->report, "classes");
    matrix->shares = shares;
    const AditOutcomes outcomes = adit_outcomes_of(run);
    if (!choose_classes(matrix, error) ||
        (outcomes.selectable && !(matrix->spans = rows_by_cell(matrix, outcomes, error))))
        return NULL;
    return g_steal_pointer(&figure);
}
