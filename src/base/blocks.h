/* The blocks that arenas are made of. One that is given back serves the next arena, on any thread,
 * because the page faults of fresh memory would be a fifth of a quick conversion. */
#ifndef BASE_BLOCKS_H
#define BASE_BLOCKS_H

#include <stddef.h>

typedef struct MemoryBlock {
    struct MemoryBlock *next;
    int size_class;
    max_align_t data[];
} MemoryBlock;

/* A block with at least `size` bytes of data, or NULL. */
MemoryBlock *block_take(size_t size);
/* When the last one is back, all the memory returns to the system. */
void block_give_back(MemoryBlock *block);

#endif
