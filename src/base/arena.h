/* Memory. Every allocation belongs to one arena and is freed with it.
 *
 * Allocation never returns NULL: when memory runs out it unwinds to the nearest `arena_guard` on
 * this thread. Nothing leaks on the way, because an arena is freed with its parent. Code that holds
 * something else while it allocates (a FILE, a parser) puts a guard of its own around that. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

/* A root arena, or NULL when memory is short. */
Arena *arena_create(void);
/* An arena that goes with `parent`, or sooner. Threads may share a parent for this and for
 * `arena_destroy`; everything else needs an arena to one thread at a time. */
Arena *arena_child(Arena *parent);
void arena_destroy(Arena *arena);

/* Zeroed and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* The same without the zeroing, for large buffers that are filled at once. */
void *arena_alloc_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *source, size_t count, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...)
    __attribute__((format(PRINTF_DIALECT, 2, 3)));

/* Runs `work`. Returns false if memory ran out inside it, or it was cancelled (see cancel.h). */
bool arena_guard(void (*work)(void *context), void *context);
/* Unwinds to the nearest guard; for allocations that another library failed to make. */
_Noreturn void arena_exhausted(void);

#define NEW(arena, type) ((type *)arena_alloc((arena), 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc((arena), (size_t)(count), sizeof(type)))

/* A growing array; all zero is empty. PUSH returns a new zeroed item and may move the others. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        int count, capacity;                                                                       \
    }
#define PUSH(arena, list)                                                                          \
    ((list)->items = arena_make_room((arena), (list)->items, (list)->count, &(list)->capacity,     \
                                     sizeof *(list)->items),                                       \
     &(list)->items[(list)->count++])
/* Just past the last item. An empty list has no array to point into. */
#define LIST_END(list) ((list).count ? (list).items + (list).count : (list).items)
void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t size)
    __attribute__((returns_nonnull));

#endif
