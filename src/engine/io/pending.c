#include "engine/io/formats.h"
#define PENDING(name)                                                                              \
    AditTable *name(AditSource *source, GError **error)                                            \
    {                                                                                              \
        return adit_source_fail_null(source, NULL, error, _("This format is not read yet"));       \
    }
#define NEVER(name)                                                                                \
    gboolean name(const AditSource *source)                                                        \
    {                                                                                              \
        return FALSE;                                                                              \
    }
PENDING(adit_read_xrff)
PENDING(adit_read_xlsx)
PENDING(adit_read_ods)
PENDING(adit_read_c45)
PENDING(adit_read_libsvm)
NEVER(adit_is_c45)
NEVER(adit_is_libsvm)
