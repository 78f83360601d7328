/* What `scml2spr rom` tells the viewer. The payload starts with the settings and the background.
 * Then each file has its notes and its .spr; or, for a group, come the GROUP_PARTs. */
#ifndef ROM_VIEWER_DATA_H
#define ROM_VIEWER_DATA_H

#include <stdint.h>

enum { VIEWER_NAME_BYTES = 64, VIEWER_PARTS_PER_FILE = 2, VIEWER_BACKDROP = 0x4210 };

/* The background is empty, or a bitmap of the whole screen in direct colour. The third part is
 * zeros, which the viewer decodes into; it is empty unless a file is compressed. */
enum { VIEWER_PART_SETTINGS, VIEWER_PART_BACKGROUND, VIEWER_PART_DECODED, VIEWER_COMMON_PARTS };

typedef struct {
    int32_t plain, backdrop;
    int32_t file_count, first_animation; /* no files means a group */
} ViewerSettings;

/* An animation's length, and the figures of its worst tick. */
typedef struct {
    int32_t ticks, objs, matrices, line_cycles, upload_bytes, decode_percent;
} ViewerCost;

typedef struct {
    char name[VIEWER_NAME_BYTES];
    int32_t origin_x, origin_y;
    ViewerCost costs[]; /* one for each animation */
} ViewerNotes;

static inline int viewer_notes_part(int file) {
    return VIEWER_COMMON_PARTS + file * VIEWER_PARTS_PER_FILE;
}

static inline int viewer_spr_part(int file) {
    return viewer_notes_part(file) + 1;
}

/* The two rooms are zeros, in which the viewer keeps its structs for each file and each copy. */
enum {
    GROUP_PART_LINEUP = VIEWER_COMMON_PARTS,
    GROUP_PART_FILE_ROOM,
    GROUP_PART_COPY_ROOM,
    GROUP_PART_FILES
};
enum { VIEWER_FILE_ROOM = 1024, VIEWER_COPY_ROOM = 6 * 1024 };

typedef struct {
    int32_t file, animation, x, y;
} ViewerCopy;

typedef struct {
    char name[VIEWER_NAME_BYTES];
    int32_t entry_count, matrix_count, vram_bytes, boundary, color_count, ext_slot_count;
    int32_t file_count, copy_count;
    ViewerCopy copies[];
} ViewerGroup;

#endif
