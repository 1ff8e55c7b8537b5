/* The rows that a call names, with their roles and filters. */
#pragma once

#include "engine/run/call.h"

/* Sets the pipeline of @request from @path, and its test rows if the call has any. */
gboolean adit_load_request(const AditCall *call, const char *path, AditRequest *request,
                           const AditJob *job, GError **error);
