/* Looking inside any .spr, ours or libgeds' own, and taking it apart. `path` names `spr` in
 * messages. */
#ifndef INSPECT_INSPECT_H
#define INSPECT_INSPECT_H

#include "base/bytes.h"
#include "base/image.h"
#include "base/report.h"

/* The chunks and the commands of each animation. Damage is described, as far as it can be read. */
bool inspect_dump(Arena *arena, const char *path, Bytes spr, bool json, Bytes *text,
                  Report *report);

/* Writes a file a chunk into `folder`, which is made if need be. */
bool inspect_split(Arena *arena, const char *path, Bytes spr, const char *folder, Report *report);
/* Joins what `inspect_split` wrote. Fails if a command points at something that is not there. */
bool inspect_merge(Arena *arena, const char *folder, Bytes *spr, Report *report);

/* Whether `spr` has libgeds' chunks and none that marks a file of ours. The player does not open
 * such a file: `info` and `preview` use the two functions below. */
bool inspect_is_foreign(Arena *arena, Bytes spr);

bool inspect_foreign_info(Arena *arena, const char *path, Bytes spr, bool json, Bytes *text,
                          Report *report);

typedef struct {
    const char *name; /* a file name without its extension, such as "page-00" */
    Image image;      /* its blocks side by side; alpha is 0 or 255 */
} PagePicture;

typedef struct {
    LIST(PagePicture) pages; /* at least one: a picture for each page and palette */
    Image sheet;             /* all of them in one picture */
} PagePictures;

bool inspect_draw_pages(Arena *arena, const char *path, Bytes spr, PagePictures *pictures,
                        Report *report);

#endif
