#include "engine/run/summary.h"

#include "engine/base/i18n.h"
#include "engine/table/statistics.h"

#include <math.h>

void adit_add_shape(AditReport *report, const AditTable *table)
{
    adit_report_add_number(report, "rows", N_("Rows"), table->rows, ADIT_COUNT);
    adit_report_add_number(report, "columns", N_("Columns"), table->columns, ADIT_COUNT);
}

static void add_attribute(AditRecords *records, const AditAttribute *attribute,
                          const AditStatistics *statistics)
{
    adit_records_add_text(records, attribute->name);
    adit_records_add_text(records, adit_type_id(attribute->type));
    adit_records_add_text(records, adit_role_id(attribute->role));
    adit_records_add_number(records, statistics->missing);
    const double figures[] = {statistics->mean, statistics->deviation, statistics->minimum,
                              statistics->maximum};
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        adit_records_add_number(records, attribute->labels ? (double)NAN : figures[i]);
    adit_records_add_list(records, attribute->type == ADIT_NOMINAL ? attribute->labels : NULL);
}

AditReport *adit_summarise(const AditTable *table, const AditJob *job, GError **error)
{
    static const AditField fields[] = {
        {"name", N_("Name"), ADIT_STRING},
        {"type", N_("Type"), ADIT_STRING},
        {"role", N_("Role"), ADIT_STRING},
        {"missing", N_("Missing")},
        {"mean", N_("Mean")},
        {"deviation", N_("Deviation")},
        {"minimum", N_("Minimum")},
        {"maximum", N_("Maximum")},
        {"labels", N_("Labels"), ADIT_STRING, .list = TRUE},
        {0},
    };
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, NULL, table->columns, job, error);
    if (!statistics)
        return NULL;
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint column = 0; column < table->columns; column++)
        add_attribute(records, table->attributes[column], &statistics[column]);

    g_autoptr(AditReport) report = adit_report_new();
    adit_report_add_text(report, "name", N_("Name"), table->name);
    adit_add_shape(report, table);
    adit_report_add_number(report, "total_weight", N_("Total weight"),
                           adit_table_total_weight(table), table->weights ? 0 : ADIT_NOT_IN_TEXT);
    if (adit_table_class(table))
        adit_report_add_text(report, "class", N_("Class"), adit_table_class(table)->name);
    return adit_report_add_table(report, "attributes", N_("Attributes"),
                                 adit_records_finish(records, error), 0)
               ? g_steal_pointer(&report)
               : NULL;
}
