/* One animation as stock command words. */
#ifndef TARGETS_GEDS_WORDS_H
#define TARGETS_GEDS_WORDS_H

#include "base/report.h"
#include "targets/geds/pages.h"

/* Appends the words to `out`, and adds the blocks that they name to `pages`. */
bool geds_write_words(Buffer *out, GedsPages *pages, const Packed *packed, const StockTiles *tiles,
                      const PackedAnimation *animation, Report *report);

#endif
