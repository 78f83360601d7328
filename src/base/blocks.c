#include "base/blocks.h"

#include "base/system.h"

#include <pthread.h>

/* Sizes are rounded up to a class, four to each doubling, and cut from regions. A block above the
 * last class, 4 MB, is too rare to be worth keeping. */
enum { SMALLEST = 16 << 10, STEPS = 4, CLASSES = 8 * STEPS + 1, REGION = 16 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct Store {
    MemoryBlock *spare[CLASSES];
    MemoryBlock *regions; /* the newest first */
    size_t uncut;         /* bytes at the end of the newest */
    size_t taken;         /* blocks that are not back yet */
} store;

static size_t class_size(int size_class) {
    return (size_t)SMALLEST / STEPS * (STEPS + size_class % STEPS) << size_class / STEPS;
}

static MemoryBlock *cut(size_t size) {
    if (store.uncut < size) {
        MemoryBlock *region = system_allocate(REGION);
        if (!region) return NULL;
        region->next = store.regions;
        store.regions = region;
        store.uncut = REGION - sizeof(MemoryBlock);
    }
    store.uncut -= size;
    return (MemoryBlock *)((char *)store.regions + (REGION - store.uncut - size));
}

static MemoryBlock *take_of_class(int size_class) {
    pthread_mutex_lock(&lock);
    MemoryBlock *block = store.spare[size_class];
    if (block)
        store.spare[size_class] = block->next;
    else
        block = cut(sizeof(MemoryBlock) + class_size(size_class));
    store.taken += block != NULL;
    pthread_mutex_unlock(&lock);
    return block;
}

MemoryBlock *block_take(size_t size) {
    int size_class = 0;
    while (size_class < CLASSES && class_size(size_class) < size) size_class++;
    MemoryBlock *block = size_class < CLASSES ? take_of_class(size_class)
                                              : system_allocate(sizeof(MemoryBlock) + size);
    if (block) block->size_class = size_class;
    return block;
}

void block_give_back(MemoryBlock *block) {
    if (block->size_class == CLASSES) {
        system_free(block);
        return;
    }
    pthread_mutex_lock(&lock);
    block->next = store.spare[block->size_class];
    store.spare[block->size_class] = block;
    if (!--store.taken) {
        for (MemoryBlock *region = store.regions, *next; region; region = next) {
            next = region->next;
            system_free(region);
        }
        store = (struct Store){0};
    }
    pthread_mutex_unlock(&lock);
}
