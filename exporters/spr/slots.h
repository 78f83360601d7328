/* Turns frames into the commands that change the player's slots from one to the next. */
#ifndef EXPORTERS_SPR_SLOTS_H
#define EXPORTERS_SPR_SLOTS_H

#include "base/bytes.h"
#include "format/packed.h"

typedef struct SlotWriter SlotWriter;

/* Its slots are empty, as the player's are at the start of an animation. */
SlotWriter *slot_writer_create(Arena *arena, const PackedAnimation *animation, bool has_triples);
/* Appends nothing for a frame that is the same as the last. */
void slot_writer_frame(SlotWriter *writer, PackedFrame frame, Buffer *out);

#endif
