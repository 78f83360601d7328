/* The console cannot tint one OBJ, so each tint of an image is another image. A tween passes
 * through many tints, and a few of them stand for the rest. */
#ifndef SCENE_TINT_H
#define SCENE_TINT_H

#include "base/image.h"
#include "sample/pose_source.h"

enum {
    TINT_MAX_STEPS = 16, /* for one image */
    TINT_TOLERANCE = 24, /* of 255, in any channel: about seven steps from white to a pure colour */
    TINT_MAX_BYTES = 256 * 1024 * 1024 /* of all tinted copies */
};

/* A factor for each channel, as 0xRRGGBB. */
enum { UNTINTED = 0xFFFFFF };

typedef struct {
    int file, wanted;
    int ticks;        /* on which it is wanted */
    int shown, error; /* from `tints_choose`: the tint that stands for it, and how far off it is */
} TintUse;

int tint_pack(Tint tint);
/* Gives each file the fewest tints that bring its uses within the tolerance, up to the limit. */
void tints_choose(Arena *scratch, TintUse *uses, int count, int file_count);
Image image_tinted(Arena *arena, const Image *image, int tint);

#endif
