/* A percentage on standard error, if that is a terminal and the job takes a while. */
#pragma once

#include "engine/base/job.h"

void adit_progress_show(const AditJob *job);

/* Clears the line; call it before printing anything. */
void adit_progress_hide(void);
