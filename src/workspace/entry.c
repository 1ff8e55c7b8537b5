#include "workspace/entry.h"

G_DEFINE_FINAL_TYPE(AditEntry, adit_entry, G_TYPE_OBJECT)

static void adit_entry_finalize(GObject *object)
{
    adit_run_unref(ADIT_ENTRY(object)->run);
    G_OBJECT_CLASS(adit_entry_parent_class)->finalize(object);
}

static void adit_entry_class_init(AditEntryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_entry_finalize;
}

static void adit_entry_init(AditEntry *self)
{
}

AditEntry *adit_entry_new(const AditRun *run, guint number, double seconds, gboolean draft)
{
    AditEntry *self = g_object_new(ADIT_TYPE_ENTRY, NULL);
    self->run = adit_run_ref(run);
    self->number = number;
    self->seconds = seconds;
    self->draft = draft;
    return self;
}

char *adit_entry_title(const AditEntry *self)
{
    return g_strdup_printf("%u. %s", self->number, _(adit_run_scheme(self->run)->title));
}
