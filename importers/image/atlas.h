/* Texture atlases in TexturePacker's JSON, which is what Spriter writes. */
#ifndef IMPORTERS_IMAGE_ATLAS_H
#define IMPORTERS_IMAGE_ATLAS_H

#include "base/bytes.h"
#include "base/table.h"
#include "sample/image_loader.h"

enum { ATLAS_MAX_FILE_BYTES = 16 * 1024 * 1024 };

typedef struct {
    const char *key;   /* its name, as `atlas_key` gives it */
    const char *sheet; /* as the atlas spells it; NULL where it names none */
    SheetFrame frame;
} AtlasImage;

typedef struct {
    LIST(AtlasImage) images;
    Table by_key, by_last_part;
    double scale; /* at which the images were packed */
} Atlas;

/* Returns NULL, or why this is no sound atlas. */
const char *atlas_parse(Arena *arena, Bytes contents, Atlas *atlas);

/* An image's name, folded and without its extension: packers often drop that. */
const char *atlas_key(Arena *arena, const char *name);

const AtlasImage *atlas_find(const Atlas *atlas, const char *key);
/* The only image that has the same file name, if one path is an ending of the other; or NULL. */
const AtlasImage *atlas_find_by_ending(const Atlas *atlas, const char *key);

#endif
