/* The box that tells what the pointer is on. */
#pragma once

#include "plot/canvas.h"

/* Draws @text, whose first line is a heading, beside @pointer and within @bounds. */
void adit_draw_details(const AditCanvas *canvas, const char *text, AditPoint pointer,
                       AditRect bounds);
