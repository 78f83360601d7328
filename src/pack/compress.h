/* Compressing a streamed character's blocks into the room that the file has for them. */
#ifndef PACK_COMPRESS_H
#define PACK_COMPRESS_H

#include "format/packed.h"

typedef struct {
    int room;        /* for the payload of the chunk of tiles */
    int decode_time; /* timer ticks for the slowest tick */
    int threads;
} CompressionGoal;

typedef struct {
    int bytes;       /* of that payload; or, if no acceptable error makes it fit, about the least */
    int usual_bytes; /* about what it would be with the usual trade of error for bits */
} Compression;

/* Gives `packed` a tile code, leaves raw the blocks that the time demands, and moves pixels to
 * cheaper colours, no more than the room demands. If even raw blocks would take too long, the
 * character is left uncompressed. */
Compression packed_compress(Arena *arena, Packed *packed, CompressionGoal goal);

#endif
