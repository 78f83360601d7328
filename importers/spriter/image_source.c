/* In order: `--texture-atlas`, the atlas that the image's folder names, the image's own file, the
 * project's other atlases, and last the atlases that lie beside the project. */
/* Where the pixels of each of a project's images are: in a file of its own, or in a sheet. */
#include "base/file.h"
#include "base/paths.h"
#include "base/text.h"
#include "importers/image/atlas.h"
#include "importers/image/finder.h"
#include "importers/image/png.h"
#include "importers/spriter/reader.h"

enum { SEVERAL = -2, MOST_ATLASES = 256, MOST_ATLAS_BYTES = 64 * 1024 * 1024 };

typedef struct {
    const char *path; /* where it is, or would be */
    Atlas atlas;
    const char *fault; /* or NULL */
    int held;          /* how many of the project's images it holds; 0 until counted */
    bool announced, checked;
} AtlasFile;

typedef struct {
    Arena *arena;
    const Rig *rig;
    Report *report;
    PathFinder paths;
    const char *folder;
    size_t atlas_bytes;

    AtlasFile *given;
    AtlasFile **named; /* for each of Rig.atlases, once read */
    LIST(AtlasFile *) beside;
    bool looked_beside;
    const char **keys; /* for each file, once an atlas is searched */
    Table last_parts;  /* of those keys: a file, or SEVERAL */
} SourceFinder;

static AtlasFile *read_atlas(SourceFinder *finder, const char *path) {
    AtlasFile *file = NEW(finder->arena, AtlasFile);
    Arena *scratch = arena_child(finder->arena);
    Bytes contents = {0};
    file->path = path;
    file->fault = finder->atlas_bytes > MOST_ATLAS_BYTES
                      ? "the atlases pass the limit of 64 MB in all"
                      : file_try_read(scratch, path, ATLAS_MAX_FILE_BYTES, &contents);
    finder_record(&finder->paths, path, !file->fault);
    finder->atlas_bytes += contents.size;
    file->fault = file->fault ? arena_strdup(finder->arena, file->fault)
                              : atlas_parse(finder->arena, contents, &file->atlas);
    arena_destroy(scratch);
    return file;
}

static void *create_finder(Arena *arena, const Project *project, Dependencies dependencies,
                           Report *report) {
    const Rig *rig = project->model;
    SourceFinder *finder = NEW(arena, SourceFinder);
    *finder = (SourceFinder){arena,
                             rig,
                             report,
                             finder_create(arena, dependencies),
                             folder_prefix(arena, rig->path),
                             .named = NEW_ARRAY(arena, AtlasFile *, rig->atlases.count),
                             .last_parts = {.arena = arena}};
    finder_record(&finder->paths, rig->path, true);
    if (!rig->texture_atlas) return finder;
    finder->given = read_atlas(finder, rig->texture_atlas);
    if (!finder->given->fault) return finder;
    report_add(report, S2S_ERROR, S2S_KIND_INPUT, &(Place){.file = rig->texture_atlas},
               "cannot read it as a texture atlas: %s", finder->given->fault);
    return NULL;
}

static AtlasFile *named_atlas(SourceFinder *finder, int index) {
    if (finder->named[index]) return finder->named[index];
    const char *name = finder->rig->atlases.items[index];
    const char *path = finder_find(&finder->paths, finder->folder, name);
    if (path) return finder->named[index] = read_atlas(finder, path);
    finder->named[index] = NEW(finder->arena, AtlasFile);
    *finder->named[index] = (AtlasFile){name, .fault = "it is missing"};
    return finder->named[index];
}

static void make_keys(SourceFinder *finder) {
    const Rig *rig = finder->rig;
    finder->keys = NEW_ARRAY(finder->arena, const char *, rig->files.count);
    for (int i = 0; i < rig->files.count; i++) {
        const char *key = finder->keys[i] =
            atlas_key(finder->arena, rig->files.items[i].listed.name);
        int *slot = table_text_slot(&finder->last_parts, path_name(key));
        bool first = *slot == TABLE_ABSENT || (*slot >= 0 && !strcmp(finder->keys[*slot], key));
        *slot = first ? i : SEVERAL;
    }
}

/* Packers drop or add leading folders, but "arm" cannot stand for both "left/arm" and "right/arm".
 */
static const AtlasImage *look_in(SourceFinder *finder, const AtlasFile *atlas, int file,
                                 bool by_ending) {
    if (!atlas || atlas->fault) return NULL;
    if (!finder->keys) make_keys(finder);
    const char *key = finder->keys[file];
    const AtlasImage *image = atlas_find(&atlas->atlas, key);
    if (image || !by_ending) return image;
    bool unique = table_find_text(&finder->last_parts, path_name(key)) >= 0;
    return unique ? atlas_find_by_ending(&atlas->atlas, key) : NULL;
}

/* The PNG with the atlas's own name. */
static const char *namesake_sheet(SourceFinder *finder, const char *folder, const char *atlas) {
    return finder_find(&finder->paths, folder, path_with_extension(finder->arena, atlas, ".png"));
}

static ImageSource from_atlas(SourceFinder *finder, AtlasFile *atlas, const AtlasImage *image) {
    const char *folder = folder_prefix(finder->arena, atlas->path);
    const char *sheet = image->sheet ? finder_find(&finder->paths, folder, image->sheet) : NULL;
    if (!sheet) sheet = namesake_sheet(finder, folder, path_name(atlas->path));
    if (!sheet)
        return (ImageSource){.fault = arena_printf(finder->arena,
                                                   "it is in \"%s\", whose sheet \"%s\" is missing",
                                                   atlas->path, image->sheet ? image->sheet : "")};
    if (atlas->atlas.scale != 1 && !atlas->checked)
        report_warning(finder->report, &(Place){.file = atlas->path},
                       "its images were packed at a scale of %s; if the limbs do not meet, pack "
                       "them again at 1",
                       text_from_number(atlas->atlas.scale, 4).text);
    atlas->checked = true;
    return (ImageSource){sheet, .frame = &image->frame};
}

static ImageSource search(SourceFinder *finder, AtlasFile *atlas, int file, bool by_ending) {
    const AtlasImage *image = look_in(finder, atlas, file, by_ending);
    return image ? from_atlas(finder, atlas, image) : (ImageSource){0};
}

static void look_beside(SourceFinder *finder) {
    finder->looked_beside = true;
    Names names = finder_list(&finder->paths, finder->folder);
    for (int i = 0; i < names.count && finder->beside.count < MOST_ATLASES; i++) {
        const char *path = arena_printf(finder->arena, "%s%s", finder->folder, names.items[i]);
        if (!path_has_extension(path, ".json") ||
            file_is_same(system_status(path), system_status(finder->rig->path)))
            continue;
        AtlasFile *atlas = read_atlas(finder, path);
        for (int file = 0; file < finder->rig->files.count && !atlas->fault; file++)
            atlas->held += look_in(finder, atlas, file, true) != NULL;
        if (atlas->held) *PUSH(finder->arena, &finder->beside) = atlas;
    }
}

/* Of those that hold the image, the one that holds the most of the project's. */
static ImageSource search_beside(SourceFinder *finder, int file, const AtlasFile *named) {
    if (!finder->looked_beside) look_beside(finder);
    AtlasFile *best = NULL, *rival = NULL;
    for (int i = 0; i < finder->beside.count; i++) {
        AtlasFile *atlas = finder->beside.items[i];
        if (!look_in(finder, atlas, file, true) || (best && atlas->held < best->held)) continue;
        rival = best && best->held == atlas->held ? best : NULL;
        best = atlas;
    }
    if (!best) return (ImageSource){0};
    if (rival)
        return (ImageSource){.fault =
                                 arena_printf(finder->arena,
                                              "both \"%s\" and \"%s\" hold it; choose one with "
                                              "--texture-atlas",
                                              rival->path, best->path)};
    const char *why = named && named->fault
                          ? arena_printf(finder->arena, "atlas \"%s\" cannot be read (%s)",
                                         named->path, named->fault)
                          : "some images have no file of their own";
    if (!best->announced)
        report_note(finder->report, &(Place){.file = finder->rig->path},
                    "%s; taking them from \"%s\"", why, best->path);
    best->announced = true;
    return search(finder, best, file, true);
}

static ImageSource search_loose(SourceFinder *finder, const RigFile *file, AtlasFile *named) {
    const char *path = finder_find(&finder->paths, finder->folder, file->listed.name);
    if ((!path || path_is_folder(path)) && !path_has_extension(file->listed.name, ".png")) {
        const char *longer = arena_printf(finder->arena, "%s.png", file->listed.name);
        const char *png = finder_find(&finder->paths, finder->folder, longer);
        if (png) path = png;
    }
    if (path && named && named->fault && !named->announced) {
        report_note(finder->report, &(Place){.file = finder->rig->path},
                    "atlas \"%s\" cannot be read (%s); using the loose image files", named->path,
                    named->fault);
        named->announced = true;
    }
    return (ImageSource){.path = path};
}

/* Some projects repeat the atlas on each `file`, so the sheet alone is enough. */
static ImageSource search_attributes(SourceFinder *finder, const RigFile *file) {
    if (!file->frame) return (ImageSource){0};
    const Rig *rig = finder->rig;
    const char *atlas =
        file->atlas == RIG_NONE ? path_name(rig->path) : rig->atlases.items[file->atlas];
    return (ImageSource){namesake_sheet(finder, finder->folder, atlas), .frame = file->frame};
}

/* Keeps the first source that is found, and until then the first fault. */
static bool settle(ImageSource *source, ImageSource next) {
    if (next.path || !source->fault) *source = next;
    return source->path != NULL;
}

static ImageSource search_everywhere(SourceFinder *finder, int index) {
    const RigFile *file = &finder->rig->files.items[index];
    ImageSource source = search(finder, finder->given, index, true);
    if (source.path || source.fault) return source;
    AtlasFile *named = file->atlas == RIG_NONE ? NULL : named_atlas(finder, file->atlas);
    if (settle(&source, search(finder, named, index, false)) ||
        settle(&source, search_attributes(finder, file)) ||
        settle(&source, search_loose(finder, file, named)))
        return source;
    for (int by_ending = 0; by_ending <= 1; by_ending++)
        for (int i = 0; i < finder->rig->atlases.count && i < MOST_ATLASES; i++)
            if (settle(&source, search(finder, named_atlas(finder, i), index, by_ending)))
                return source;
    if (!finder->given && settle(&source, search_beside(finder, index, named))) return source;
    if (!source.fault && named && named->fault)
        source.fault = arena_printf(finder->arena,
                                    "it is missing, and its atlas \"%s\" cannot be "
                                    "read (%s); --texture-atlas names another",
                                    named->path, named->fault);
    return (ImageSource){.fault = source.fault};
}

static ImageSource find(void *context, int file) {
    SourceFinder *finder = context;
    ImageSource source = search_everywhere(finder, file);
    if (source.path) finder_record(&finder->paths, source.path, true);
    return source;
}

const ImageLoader spriter_images = {create_finder, find, measure_png, decode_png};
