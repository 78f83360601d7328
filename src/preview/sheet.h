/* A contact sheet: evenly spaced ticks of each clip, with their names and numbers. */
#ifndef PREVIEW_SHEET_H
#define PREVIEW_SHEET_H

#include "preview/stage.h"

bool sheet_draw(Arena *arena, const Stage *stage, Image *sheet, Report *report);

#endif
