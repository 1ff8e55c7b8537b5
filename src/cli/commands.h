/* The commands that carry out a call of adit-cli. */
#pragma once

#include "engine/run/call.h"

gboolean adit_command_list(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_help(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_info(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_convert(const AditCall *call, const AditJob *job, GError **error);
gboolean adit_command_run(const AditCall *call, AditKind kind, const AditJob *job, GError **error);

/* Closes @report and prints it, as JSON or as text with the warnings on standard error. */
void adit_call_print(const AditCall *call, AditReport *report, const AditJob *job);
