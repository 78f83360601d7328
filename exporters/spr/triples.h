/* Writing small steps of plain pictures three to a command, which is two words instead of three. */
#ifndef EXPORTERS_SPR_TRIPLES_H
#define EXPORTERS_SPR_TRIPLES_H

#include "format/commands.h"

/* What one SHOW_STEP would say, and the picture that the slot had before. */
typedef struct {
    int slot, old_picture, picture, dx, dy;
} PlainStep;

typedef struct {
    PlainStep items[SPR_MAX_SLOTS]; /* by rising slot */
    int count;
} PlainSteps;

/* Appends the commands for them all, and empties the list. */
void plain_steps_flush(PlainSteps *steps, Buffer *out);

#endif
