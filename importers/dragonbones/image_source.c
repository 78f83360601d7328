/* Where the pixels of each image are. A skeleton does not name its atlases, so they are found by
 * the names that the editor gives them, and otherwise by what they hold. */
#include "base/file.h"
#include "base/paths.h"
#include "importers/dragonbones/atlas.h"
#include "importers/dragonbones/dragonbones.h"
#include "importers/dragonbones/reading.h"
#include "importers/image/atlas.h"
#include "importers/image/finder.h"
#include "importers/image/png.h"

enum { MOST_ATLASES = 256, MOST_ATLAS_BYTES = 64 * 1024 * 1024 };

typedef struct {
    const char *path;
    TextureAtlas atlas;
    const char *fault; /* or NULL */
} AtlasFile;

typedef LIST(const AtlasFile *) AtlasFiles;

typedef struct {
    Arena *arena;
    const Project *project;
    const Skeleton *skeleton;
    Report *report;
    PathFinder paths;
    const char *folder, *stem; /* the stem of hero_ske.json is "hero" */
    size_t atlas_bytes;
    const AtlasFile *given;
    AtlasFiles own;
    bool has_looked_by_name, has_looked_by_content;
    const char *tie; /* why no atlas could be chosen by its content */
    Table lacking;   /* names that have had their warning */
} SkeletonFinder;

static const AtlasFile *read_atlas(SkeletonFinder *finder, const char *path) {
    AtlasFile *file = NEW(finder->arena, AtlasFile);
    Arena *scratch = arena_child(finder->arena);
    Bytes contents = {0};
    size_t limit = path == finder->skeleton->path ? PROJECT_MAX_FILE_BYTES : ATLAS_MAX_FILE_BYTES;
    file->path = path;
    file->fault = finder->atlas_bytes > MOST_ATLAS_BYTES
                      ? "the atlases pass the limit of 64 MB in all"
                      : file_try_read(scratch, path, limit, &contents);
    finder_record(&finder->paths, path, !file->fault);
    finder->atlas_bytes += contents.size;
    file->fault = file->fault ? arena_strdup(finder->arena, file->fault)
                              : texture_atlas_parse(finder->arena, contents, &file->atlas);
    arena_destroy(scratch);
    return file;
}

const char *dragonbones_stem(Arena *arena, const char *path) {
    static const char suffix[] = "_ske";
    const char *stem = path_with_extension(arena, path_name(path), "");
    size_t kept = strlen(stem) > strlen(suffix) ? strlen(stem) - strlen(suffix) : 0;
    return kept && !strcmp(fold_name(arena, stem + kept), suffix) ? arena_strndup(arena, stem, kept)
                                                                  : stem;
}

static void *create_finder(Arena *arena, const Project *project, Dependencies dependencies,
                           Report *report) {
    const Skeleton *skeleton = project->model;
    SkeletonFinder *finder = NEW(arena, SkeletonFinder);
    *finder = (SkeletonFinder){arena,
                               project,
                               skeleton,
                               report,
                               finder_create(arena, dependencies),
                               folder_prefix(arena, skeleton->path),
                               dragonbones_stem(arena, skeleton->path),
                               .lacking = {.arena = arena}};
    finder_record(&finder->paths, skeleton->path, true);
    if (!skeleton->texture_atlas) return finder;
    finder->given = read_atlas(finder, skeleton->texture_atlas);
    if (!finder->given->fault) return finder;
    report_add(report, S2S_ERROR, S2S_KIND_INPUT, &(Place){.file = skeleton->texture_atlas},
               "cannot read it as a texture atlas: %s", finder->given->fault);
    return NULL;
}

/* STEM_tex.json, STEM_texture.json, and either with a number, as in STEM_tex_0.json. */
static bool is_named_for(const char *name, const char *stem) {
    static const char *const suffixes[] = {"_texture", "_tex"};
    if (strncmp(name, stem, strlen(stem)) != 0) return false;
    const char *rest = name + strlen(stem);
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        if (strncmp(rest, suffixes[i], strlen(suffixes[i])) != 0) continue;
        rest += strlen(suffixes[i]);
        return !strcmp(rest + strspn(rest, "_0123456789"), ".json");
    }
    return false;
}

static const char *beside(const SkeletonFinder *finder, const char *name) {
    return arena_printf(finder->arena, "%s%s", finder->folder, name);
}

static void look_by_name(SkeletonFinder *finder) {
    Arena *arena = finder->arena;
    finder->has_looked_by_name = true;
    if (finder->skeleton->holds_atlas)
        *PUSH(arena, &finder->own) = read_atlas(finder, finder->skeleton->path);
    Names names = finder_list(&finder->paths, finder->folder);
    const char *stem = fold_name(arena, finder->stem);
    for (int i = 0; i < names.count && finder->own.count < MOST_ATLASES; i++)
        if (is_named_for(fold_name(arena, names.items[i]), stem))
            *PUSH(arena, &finder->own) = read_atlas(finder, beside(finder, names.items[i]));
}

static int count_held(const SkeletonFinder *finder, const AtlasFile *file) {
    Arena *scratch = arena_child(finder->arena);
    int held = 0;
    for (int i = 0; i < finder->project->files.count && !file->fault; i++) {
        const ProjectFile *image = &finder->project->files.items[i];
        held += !image->is_repeat && texture_atlas_find(scratch, &file->atlas, image->name);
    }
    arena_destroy(scratch);
    return held;
}

/* Those that carry the project's name, or else the one that holds most of its images. */
static void look_by_content(SkeletonFinder *finder) {
    finder->has_looked_by_content = true;
    const char *project_name = finder->skeleton->name;
    Names names = finder_list(&finder->paths, finder->folder);
    const AtlasFile *best = NULL, *rival = NULL;
    for (int i = 0, read = 0, most = 0; i < names.count && read < MOST_ATLASES; i++) {
        const char *path = beside(finder, names.items[i]);
        if (!path_has_extension(path, ".json") ||
            file_is_same(system_status(path), system_status(finder->skeleton->path)))
            continue;
        const AtlasFile *file = read_atlas(finder, path);
        int held = count_held(finder, file);
        read++;
        if (held && project_name && file->atlas.name && !strcmp(project_name, file->atlas.name))
            *PUSH(finder->arena, &finder->own) = file;
        if (!held || held < most) continue;
        rival = held == most ? best : NULL;
        best = file;
        most = held;
    }
    if (finder->own.count || !best) return;
    if (rival)
        finder->tie = arena_printf(finder->arena,
                                   "both \"%s\" and \"%s\" could be its atlas; choose one with "
                                   "--texture-atlas",
                                   rival->path, best->path);
    else
        *PUSH(finder->arena, &finder->own) = best;
}

static ImageSource search_atlas(SkeletonFinder *finder, const AtlasFile *file, const char *name) {
    Arena *arena = finder->arena;
    const SubTexture *texture =
        file && !file->fault ? texture_atlas_find(arena, &file->atlas, name) : NULL;
    if (!texture) return (ImageSource){0};
    const char *folder = folder_prefix(arena, file->path);
    const char *namesake = path_with_extension(arena, path_name(file->path), ".png");
    const char *sheet = texture->sheet ? finder_find(&finder->paths, folder, texture->sheet) : NULL;
    if (!sheet) sheet = finder_find(&finder->paths, folder, namesake);
    if (sheet) return (ImageSource){sheet, &texture->frame, .pixel_size = texture->pixel_size};
    return (ImageSource){.fault =
                             arena_printf(arena, "it is in \"%s\", whose sheet \"%s\" is missing",
                                          file->path, texture->sheet ? texture->sheet : namesake)};
}

static bool is_settled(ImageSource source) {
    return source.path || source.fault;
}

static ImageSource search_own(SkeletonFinder *finder, const char *name) {
    ImageSource source = {0};
    for (int i = 0; i < finder->own.count && !is_settled(source); i++)
        source = search_atlas(finder, finder->own.items[i], name);
    return source;
}

static ImageSource search_loose(SkeletonFinder *finder, const char *name) {
    Arena *arena = finder->arena;
    const char *const folders[] = {arena_printf(arena, "%s_texture", finder->stem), "texture",
                                   "library", "."};
    const char *extension = path_has_extension(name, ".png") ? "" : ".png";
    const char *path = NULL;
    for (int i = 0; i < COUNT_OF(folders) && !path; i++)
        path = finder_find(&finder->paths, finder->folder,
                           arena_printf(arena, "%s/%s%s", folders[i], name, extension));
    return (ImageSource){.path = path};
}

/* The editor leaves out of an atlas an image that it cannot find, and games then draw nothing. */
static ImageSource explain_absence(SkeletonFinder *finder, const ProjectFile *image) {
    for (int i = 0; i < finder->own.count; i++)
        if (finder->own.items[i]->fault)
            return (ImageSource){.fault = arena_printf(finder->arena, "atlas \"%s\": %s",
                                                       finder->own.items[i]->path,
                                                       finder->own.items[i]->fault)};
    const AtlasFile *atlas = finder->own.count ? finder->own.items[0] : finder->given;
    if (!atlas && finder->tie) return (ImageSource){.fault = finder->tie};
    if (!atlas)
        return (ImageSource){
            .fault = arena_printf(finder->arena,
                                  "it is in no atlas beside the project, such as %s_tex.json, and "
                                  "not in %s_texture/; --texture-atlas names an atlas",
                                  finder->stem, finder->stem)};
    Place place = {finder->skeleton->path, .line = image->line};
    int *warned = table_text_slot(&finder->lacking, image->name);
    if (*warned == TABLE_ABSENT)
        report_warning(finder->report, &place,
                       "image \"%s\" is not in \"%s\", so nothing is drawn for it", image->name,
                       atlas->path);
    *warned = true;
    return (ImageSource){.is_blank = true};
}

static ImageSource search_everywhere(SkeletonFinder *finder, const ProjectFile *image) {
    ImageSource source = search_atlas(finder, finder->given, image->name);
    if (is_settled(source)) return source;
    if (!finder->has_looked_by_name) look_by_name(finder);
    source = search_own(finder, image->name);
    if (!is_settled(source)) source = search_loose(finder, image->name);
    if (is_settled(source)) return source;
    if (!finder->own.count && !finder->given && !finder->has_looked_by_content) {
        look_by_content(finder);
        source = search_own(finder, image->name);
    }
    return is_settled(source) ? source : explain_absence(finder, image);
}

static ImageSource find(void *context, int file) {
    SkeletonFinder *finder = context;
    ImageSource source = search_everywhere(finder, &finder->project->files.items[file]);
    if (source.path) finder_record(&finder->paths, source.path, true);
    return source;
}

const ImageLoader dragonbones_images = {create_finder, find, measure_png, decode_png};
