/* DragonBones' JSON exports as a Project. */
#ifndef IMPORTERS_DRAGONBONES_DRAGONBONES_H
#define IMPORTERS_DRAGONBONES_DRAGONBONES_H

#include "base/bytes.h"
#include "options/options.h"
#include "sample/project.h"

#define DRAGONBONES_REMEDY "export it as DragonBones JSON, with data version 5.5"
#define SPINE_REFUSAL                                                                              \
    "this is a Spine file, which is not read; import it into the DragonBones editor, "             \
    "and " DRAGONBONES_REMEDY

/* "hero" for hero_ske.json, which is how the editor names an export, and for hero.json. */
const char *dragonbones_stem(Arena *arena, const char *path);

/* Returns NULL with an error. */
const Project *dragonbones_read(Arena *arena, const char *path, Bytes contents,
                                const Options *options, Report *report);

#endif
