/* What `scml2spr rom` tells the viewer. Part 0 of the payload is the settings; then each file has
 * its notes and its .spr. */
#ifndef ROM_VIEWER_DATA_H
#define ROM_VIEWER_DATA_H

#include <stdint.h>

enum { VIEWER_NAME_BYTES = 64, VIEWER_PARTS_PER_FILE = 2, VIEWER_BACKDROP = 0x4210 };

typedef struct {
    int32_t plain, file_count, first_animation;
} ViewerSettings;

/* An animation's length, and the figures of its worst tick. */
typedef struct {
    int32_t ticks, objs, matrices, line_cycles, upload_bytes;
} ViewerCost;

typedef struct {
    char name[VIEWER_NAME_BYTES];
    int32_t origin_x, origin_y;
    ViewerCost costs[]; /* one for each animation */
} ViewerNotes;

static inline int viewer_notes_part(int file) {
    return 1 + file * VIEWER_PARTS_PER_FILE;
}

static inline int viewer_spr_part(int file) {
    return viewer_notes_part(file) + 1;
}

#endif
