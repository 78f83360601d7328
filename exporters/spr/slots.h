/* Turns frames into the commands that change the player's slots from one to the next. */
#ifndef EXPORTERS_SPR_SLOTS_H
#define EXPORTERS_SPR_SLOTS_H

#include "base/bytes.h"
#include "format/packed.h"

typedef struct SlotWriter SlotWriter;

SlotWriter *slot_writer_create(Arena *arena);
/* Empties the slots, as the player does at the start of an animation. */
void slot_writer_begin(SlotWriter *writer, const PackedAnimation *animation);
/* Appends nothing for a frame that is the same as the last. */
void slot_writer_frame(SlotWriter *writer, PackedFrame frame, Buffer *out);

#endif
