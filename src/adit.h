/* libadit for other programs: read a table, run a scheme on it, and read the report. */
#pragma once

/* The option tables mark their texts for gettext, whose header wants a domain. */
#ifndef GETTEXT_PACKAGE
#define GETTEXT_PACKAGE "adit"
#endif

#include "engine/catalog.h"
#include "engine/io/read.h"
#include "engine/io/write.h"
#include "engine/run/run.h"
#include "engine/run/summary.h"
#include "engine/table/builder.h"
#include "engine/table/roles.h"
