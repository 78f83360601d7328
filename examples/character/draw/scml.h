/* Writes Fenn as a Spriter project. */
#ifndef DRAW_SCML_H
#define DRAW_SCML_H

#include "art.h"
#include "base/bytes.h"

/* The first outfit is the one that the animations use; each other one is a character map. */
typedef struct {
    const char *name; /* of its folder and its map */
    struct {
        const char *path; /* NULL where the outfit changes nothing */
        Painting painting;
    } files[ART_COUNT];
} Outfit;

#define SWISH_PATH "sounds/swish.wav"
#define SCML_OPENING                                                                               \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"                                                 \
    "<spriter_data scml_version=\"1.0\" generator=\"scml2spr draw-fenn\" "                         \
    "generator_version=\"1\">\n"

/* One image's entry in a folder. */
void scml_write_file(Buffer *out, int id, const char *path, const Painting *painting);

Bytes scml_write(Arena *arena, const Outfit *outfits, int outfit_count);

#endif
