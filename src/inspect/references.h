/* Finding a command that points at something which its file does not have. */
#ifndef INSPECT_REFERENCES_H
#define INSPECT_REFERENCES_H

#include "format/chunks.h"

typedef struct {
    const char *cause;  /* NULL when all is well */
    const Chunk *chunk; /* where, or NULL */
    int word;           /* in an ANIM chunk, as `dump` counts them; otherwise -1 */
    bool fatal;         /* false for other reasons that our player will not open the file */
} BadReference;

/* ANIM chunks that are not in our layout are passed over. */
BadReference references_check(Arena *arena, const ChunkFile *file);

#endif
