/* The application: its windows, Help and About. */
#pragma once

#include <gio/gio.h>

GApplication *adit_application_new(void);
