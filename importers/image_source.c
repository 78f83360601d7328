#include "importers/image_source.h"

#include "importers/paths.h"

struct SourceFinder {
    PathFinder paths;
    const char *folder;
};

SourceFinder *source_finder_create(Arena *arena, const Rig *rig, Names *inputs, Report *report) {
    (void)inputs, (void)report;
    SourceFinder *finder = NEW(arena, SourceFinder);
    *finder = (SourceFinder){path_finder_create(arena), path_folder(arena, rig->path)};
    return finder;
}

ImageSource source_find(SourceFinder *finder, const RigFile *file) {
    return (ImageSource){.path = path_find(&finder->paths, finder->folder, file->name)};
}
