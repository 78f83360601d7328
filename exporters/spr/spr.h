/* Writes a .spr for our player. docs/spr-format.md gives the bytes. */
#ifndef EXPORTERS_SPR_SPR_H
#define EXPORTERS_SPR_SPR_H

#include "base/bytes.h"
#include "format/notes.h"
#include "format/packed.h"

/* Only the result is left in `arena`. Fails only where `packed` passes a limit of the format. */
bool encode_spr(Arena *arena, const Packed *packed, Bytes *spr, Report *report);
/* Appends one ANIM chunk of that file. */
void spr_write_animation(Buffer *out, const Packed *packed, int index);

/* For other encoders. The player wants each chunk that it reads to start at a multiple of 4, so a
 * file without padding needs even counts in CMAP and BLCK. It also wants the ANIM chunks in the
 * order of their slot numbers, from 0. */

/* Starts a chunk, and returns what `spr_chunk_end` needs to fill in its size. */
size_t spr_chunk_begin(Buffer *out, const char tag[4]);
void spr_chunk_end(Buffer *out, size_t begun);

/* Appends the NAME chunk: the format's version, the scale and every name, in a payload that is a
 * multiple of 4 bytes. With a `limit` on the payload (0 for none) the last names are left out until
 * it fits, and the result is false if any were. */
bool spr_write_names(Buffer *out, const Packed *packed, size_t limit);

/* Appends the RNDG chunk, which lists `packed->roundings` for `info`, if there are any. */
void spr_write_roundings(Buffer *out, const Packed *packed);
/* These append a CMAP and a BLCK chunk, with an entry more where the count would be odd. */
void spr_write_palette(Buffer *out, const Packed *packed);
void spr_write_page(Buffer *out, int width, int height, const int *first_tiles, int count);
/* Appends the command that ends an animation. */
void spr_write_ending(Buffer *out, Ending ending);

#endif
