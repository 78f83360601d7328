/* DragonBones' JSON exports as a Project. */
#ifndef IMPORTERS_DRAGONBONES_DRAGONBONES_H
#define IMPORTERS_DRAGONBONES_DRAGONBONES_H

#include "base/bytes.h"
#include "options/options.h"
#include "sample/project.h"

#define DRAGONBONES_REMEDY "export it as DragonBones JSON, with data version 5.5"

/* Returns NULL with an error. */
const Project *dragonbones_read(Arena *arena, const char *path, Bytes contents,
                                const Options *options, Report *report);

#endif
