/* Files for libgeds: a .spr of stock chunks and words, and its animations as script text. */
#ifndef TARGETS_GEDS_GEDS_H
#define TARGETS_GEDS_GEDS_H

#include "base/bytes.h"
#include "base/report.h"
#include "format/packed.h"

/* `packed` keeps the rules of StockLimbs. What the stock words cannot say draws a warning. */
bool encode_geds(Arena *arena, const Packed *packed, Bytes *spr, Report *report);

/* The animations of what `encode_geds` wrote, in the engine's script syntax. Fails unless the
 * character is one sprite. `spr_path` is where the .spr goes, for the script's opening comment. */
bool encode_geds_script(Arena *arena, Bytes spr, const char *spr_path, Bytes *script,
                        Report *report);

#endif
