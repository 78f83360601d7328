/* The blobs that describe one tick. The script that reads each is named beside it. */
#ifndef PAGE_TICKS_H
#define PAGE_TICKS_H

#include "base/table.h"
#include "page/payload.h"

typedef struct {
    Payload *payload;
    const PageCharacter *character;
    Stage stage;    /* the character's, in the skins and the facing that are being written */
    Table textures; /* the blob of each texture, by its address */
} TickWriter;

/* Appends one tick to a blob. `out->arena` may be used for scratch. */
typedef void TickPart(TickWriter *writer, Moment moment, Buffer *out);

TickPart tick_sprites; /* web/console.js */
TickPart tick_brushes; /* web/ideal.js */
TickPart tick_bones;   /* web/overlays.js */
TickPart tick_track;   /* web/character.js */

/* Writes an array with the number of each tick's blob. */
void ticks_write(TickWriter *writer, const char *key, const PreviewClip *clip, TickPart *part);

#endif
