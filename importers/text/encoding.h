/* Text files as editors save them. */
#ifndef IMPORTERS_TEXT_ENCODING_H
#define IMPORTERS_TEXT_ENCODING_H

#include "base/bytes.h"

/* The text as UTF-8, without a byte-order mark or padding at the end. UTF-16 and UTF-32 are known
 * by their zero bytes. Other text that is not UTF-8 is read in the encoding that its XML
 * declaration names, or else as Windows-1252. The result may lie within `text`. */
Bytes encoding_to_utf8(Arena *arena, Bytes text);

#endif
