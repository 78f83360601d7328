#include "base/arena.h"

#include "base/blocks.h"

#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer every allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__)
#define POOLING 0
#elif defined(__has_feature)
#define POOLING (!__has_feature(address_sanitizer))
#else
#define POOLING 1
#endif

enum { FIRST_POOL = 16 * 1024, LARGEST_POOL = 256 * 1024 };

struct Arena {
    MemoryBlock *blocks;
    char *free_space;
    size_t free_size, pool_size;
    Arena *first_child, *next;
    Arena **link; /* where its parent or its sibling points to it; NULL for a root */
};

static pthread_mutex_t family_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local jmp_buf *nearest_guard;

bool arena_guard(void (*work)(void *context), void *context) {
    jmp_buf here;
    jmp_buf *outer = nearest_guard;
    nearest_guard = &here;
    if (setjmp(here)) {
        nearest_guard = outer;
        return false;
    }
    work(context);
    nearest_guard = outer;
    return true;
}

_Noreturn void arena_exhausted(void) {
    if (!nearest_guard) abort(); /* a bug: every entry to the library sets a guard */
    longjmp(*nearest_guard, 1);
}

Arena *arena_create(void) {
    return calloc(1, sizeof(Arena));
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_create();
    if (!child) arena_exhausted();
    pthread_mutex_lock(&family_lock);
    child->link = &parent->first_child;
    child->next = parent->first_child;
    if (child->next) child->next->link = &child->next;
    parent->first_child = child;
    pthread_mutex_unlock(&family_lock);
    return child;
}

static void free_family(Arena *arena) {
    for (Arena *child = arena->first_child, *next; child; child = next) {
        next = child->next;
        free_family(child);
    }
    for (MemoryBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        if (POOLING)
            block_give_back(block);
        else
            free(block);
    }
    free(arena);
}

void arena_destroy(Arena *arena) {
    if (!arena) return;
    pthread_mutex_lock(&family_lock);
    if (arena->link) *arena->link = arena->next;
    if (arena->next) arena->next->link = arena->link;
    pthread_mutex_unlock(&family_lock);
    free_family(arena);
}

static void *add_block(Arena *arena, size_t bytes) {
    MemoryBlock *block = POOLING ? block_take(bytes) : malloc(sizeof(MemoryBlock) + bytes);
    if (!block) arena_exhausted();
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) arena_exhausted();
    if (!POOLING || bytes > FIRST_POOL) return add_block(arena, bytes);
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > arena->free_size || !arena->free_space) {
        if (arena->pool_size < LARGEST_POOL)
            arena->pool_size = arena->pool_size ? 2 * arena->pool_size : FIRST_POOL;
        arena->free_space = add_block(arena, arena->pool_size);
        arena->free_size = arena->pool_size;
    }
    void *memory = arena->free_space;
    arena->free_space += bytes;
    arena->free_size -= bytes;
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    void *memory = arena_alloc_raw(arena, count, size);
    return memset(memory, 0, count * size);
}

void *arena_copy(Arena *arena, const void *source, size_t count, size_t size) {
    void *memory = arena_alloc_raw(arena, count, size);
    return count ? memcpy(memory, source, count * size) : memory;
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc_raw(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t size) {
    if (count >= *capacity) {
        if (count > INT_MAX / 2) arena_exhausted();
        int grown = count < 2 ? 4 : count * 2;
        void *moved = arena_alloc_raw(arena, (size_t)grown, size);
        items = count ? memcpy(moved, items, (size_t)count * size) : moved;
        *capacity = grown;
    }
    memset((char *)items + (size_t)count * size, 0, size);
    return items;
}
