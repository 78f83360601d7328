/* Walking the commands of an ANIM chunk. */
#ifndef FORMAT_WORDS_H
#define FORMAT_WORDS_H

#include "format/chunks.h"
#include "format/commands.h"

enum { SPRNO_BLOCK_MASK = 0xFF };

/* Start one as `WordWalk walk = {.chunk = chunk}`. */
typedef struct {
    const Chunk *chunk;
    AnimCommand command;
    int word;     /* where the command starts, in words after the slot number */
    int64_t tick; /* on which it runs */
} WordWalk;

/* Steps to the next command. At the end, `word` and `tick` count all that was read. */
bool words_next(WordWalk *walk);
bool words_at(const WordWalk *walk, SprOpcode opcode);
Bytes words_unread(const WordWalk *walk);

/* Whether the chunk is ours beyond doubt, as opposed to AnimEDS', whose layout is not known. */
bool words_are_ours(const ChunkFile *file, const Chunk *animation);

#endif
