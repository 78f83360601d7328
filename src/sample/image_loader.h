/* What a format must do to be drawn: say where each image's pixels are, and decode their files. */
#ifndef SAMPLE_IMAGE_LOADER_H
#define SAMPLE_IMAGE_LOADER_H

#include "base/bytes.h"
#include "base/image.h"
#include "sample/project.h"

/* Where an image lies in a sheet. */
typedef struct {
    int x, y, width, height; /* the size is the trimmed one, before rotation */
    bool rotated;            /* stored a quarter turn clockwise */
    int trim_x, trim_y;      /* of the stored part, from the whole image's top-left corner */
    int full_width, full_height;
} SheetFrame;

typedef struct {
    const char *path;        /* of a PNG; NULL when none was found */
    const SheetFrame *frame; /* NULL for the whole of it */
    const char *fault;       /* why none was found, when there is more to say than "missing" */
    double pixel_size;       /* in the rig's units, where that is not 1; else 0 */
    bool is_blank;           /* there is none, and the format says to draw nothing */
} ImageSource;

/* Where to record what a search depended on, each path once. Either may be NULL. */
typedef struct {
    Names *inputs; /* files that were read */
    Names *probes; /* paths that held nothing, and folders that were listed */
} Dependencies;

typedef struct ImageLoader {
    /* The `finder` for `find`, or NULL with an error. */
    void *(*create_finder)(Arena *arena, const Project *project, Dependencies dependencies,
                           Report *report);
    /* `file` is in Project.files. What is found is added to the inputs. */
    ImageSource (*find)(void *finder, int file);
    /* These return NULL or a fault, and are safe on any thread. */
    const char *(*measure)(Arena *arena, Bytes contents, int *width, int *height);
    const char *(*decode)(Arena *arena, Bytes contents, Image *image);
} ImageLoader;

#endif
