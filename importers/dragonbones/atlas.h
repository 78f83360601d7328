/* DragonBones' own texture atlases. */
#ifndef IMPORTERS_DRAGONBONES_ATLAS_H
#define IMPORTERS_DRAGONBONES_ATLAS_H

#include "base/table.h"
#include "sample/image_loader.h"

typedef struct {
    const char *sheet; /* as the atlas spells it; NULL where it names none */
    SheetFrame frame;
    double pixel_size; /* in the armature's units */
} SubTexture;

typedef struct {
    const char *name; /* usually the project's; or NULL */
    LIST(SubTexture) textures;
    Table by_name, by_key; /* the second as `atlas_key` gives it */
} TextureAtlas;

/* Reads an atlas's file, or a project that holds its atlases. Returns NULL, or why it is unsound.
 */
const char *texture_atlas_parse(Arena *arena, Bytes contents, TextureAtlas *atlas);
const SubTexture *texture_atlas_find(Arena *arena, const TextureAtlas *atlas, const char *name);

#endif
