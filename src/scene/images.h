/* A project's images, each decoded when it is first wanted and only once. */
#ifndef SCENE_IMAGES_H
#define SCENE_IMAGES_H

#include "sample/image_loader.h"

enum { IMAGES_MAX_BYTES = 512 * 1024 * 1024 }; /* of all files and their decoded pixels */

/* What can be known of an image without decoding it. */
typedef struct {
    int width, height; /* untrimmed */
    Rect stored;       /* the part that trimming left */
    double pixel_size; /* in the rig's units */
    bool is_blank;     /* one clear pixel stands in for it */
} ImageLayout;

typedef struct {
    int id; /* from 0, below the number of files; those with the same pixels on disk share one */
    Image image; /* untrimmed; it has no pixels until `images_load` has run */
    ImageLayout layout;
    const char *fault; /* or NULL */
    bool is_over_limit;
} ProjectImage;

typedef struct Images Images;

/* Returns NULL with an error. */
Images *images_create(Arena *arena, const Project *project, Dependencies dependencies,
                      Report *report);
/* Finds a file of the Project, and has the next `images_load` decode it. */
const ProjectImage *images_want(Images *images, int file);
void images_load(Images *images, int threads);
/* NULL unless the file has been wanted and decoded. */
const ProjectImage *images_loaded(const Images *images, int file);
/* Why this file cannot be read, or NULL, judging by its header alone. */
const char *images_probe(Images *images, int file, ImageLayout *layout);
/* Fails with one error that lists every fault among the files for which `drawn` is set. */
bool images_check(Images *images, const bool *drawn, const Place *place, Report *report);

#endif
