#include "targets.h"

#include "base/paths.h"
#include "exporters/json/poses.h"
#include "exporters/json/project_info.h"
#include "importers/dragonbones/atlas.h"
#include "importers/image/atlas.h"
#include "importers/project.h"
#include "importers/spriter/reader.h"
#include "raster/ideal.h"
#include "scene/build.h"
#include "scene/images.h"

#include <stdlib.h>

/* The folder holds red.png, which is also this project's sheet, and blue.png. */
#define PROJECT_PATH IMPORT_TESTS "/cases/file-pivot/red.scml"

/* Larger is legal, but would only slow the search down. */
enum { LONGEST_MS = 400, WIDEST_FRAME = 256 };

static void require(bool promise) {
    if (!promise) abort();
}

static bool is_small(const SheetFrame *frame) {
    return max_int(frame->full_width, frame->trim_x) < WIDEST_FRAME &&
           max_int(frame->full_height, frame->trim_y) < WIDEST_FRAME;
}

/* Whatever paths the input names, only the test's own images are opened. */
static const char *const names[] = {"red.png", "BLUE.png", "absent.png"};

static const Project *confined_rig(Arena *arena, Rig *rig) {
    for (int i = 0; i < rig->files.count; i++) {
        RigFile *file = &rig->files.items[i];
        atlas_key(arena, file->listed.name);
        file->listed.name = names[i % COUNT_OF(names)];
        if (file->frame && !is_small(file->frame)) file->frame = NULL;
    }
    for (int i = 0; i < rig->atlases.count; i++) rig->atlases.items[i] = "red.json";
    for (int e = 0; e < rig->entities.count; e++) {
        for (int a = 0; a < rig->entities.items[e].animations.count; a++) {
            RigAnimation *animation = &rig->entities.items[e].animations.items[a];
            animation->length = fmin(animation->length, LONGEST_MS);
        }
    }
    return spriter_project(arena, rig);
}

/* A file's repeats keep its name, and the third file is the first to be absent. */
static const Project *confined_skeleton(Arena *arena, const Project *project) {
    Table originals = {.arena = arena};
    for (ProjectFile *file = project->files.items; file < LIST_END(project->files); file++) {
        int *number = table_text_slot(&originals, atlas_key(arena, file->name));
        if (*number == TABLE_ABSENT) *number = originals.numbers.count - 1;
        file->name = names[*number % COUNT_OF(names)];
    }
    for (int e = 0; e < project->entities.count; e++) {
        for (int a = 0; a < project->entities.items[e].animations.count; a++) {
            Animation *animation = &project->entities.items[e].animations.items[a];
            animation->length = animation->last_key_time = fmin(animation->length, LONGEST_MS);
        }
    }
    return project;
}

static void check_scene(Arena *arena, const Scene *scene, bool limbs_divide) {
    const Ideal *ideal = limbs_divide ? ideal_create(arena, scene) : NULL;
    for (int a = 0; a < scene->animations.count; a++) {
        const SceneAnimation *animation = &scene->animations.items[a];
        scene_bones(arena, scene, a, 0);
        if (ideal)
            ideal_render(arena, ideal, animation->poses[animation->track.tick_count / 2], ~0U,
                         (Rect){-32, -32, 32, 32});
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            const Pose *pose = &animation->poses[tick];
            for (int i = 0; i < pose->count; i++) {
                const LimbInstance *instance = &pose->instances[i];
                require(instance->limb >= 0 && instance->limb < scene->limbs.count);
                require(instance->art >= 0 && instance->art < scene->arts.count);
                require(instance->alpha > 0 && instance->alpha <= 1);
                require(isfinite(instance->place.x + instance->place.y +
                                 affine_determinant(instance->place)));
                if (limbs_divide && i && instance[-1].limb == instance->limb) continue;
                for (int k = 0; k < i; k++) require(pose->instances[k].limb != instance->limb);
            }
        }
    }
}

/* Each bit turns one option on. Names are given by position, so that they usually exist. */
static Options options_from(Arena *arena, size_t bits) {
    Options options = options_default();
    options.threads = 1;
    if (bits & 1) *PUSH(arena, &options.sticky) = (Scoped){NULL, "0"};
    if (bits & 2)
        *PUSH(arena, bits & 1 ? &options.sticky : &options.root_motion) = (Scoped){NULL, "1"};
    if (bits & 4) *PUSH(arena, &options.keep) = "0";
    if (bits & 8) options.anchor = ANCHOR_FEET;
    if (bits & 16) {
        SkinOption *skin = PUSH(arena, &options.skins);
        skin->name = "other";
        *PUSH(arena, &skin->maps) = "0";
    }
    if (bits & 32) *PUSH(arena, &options.aim) = "1";
    return options;
}

bool fuzz_project(Bytes input) {
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    Options plain = options_from(arena, 0), varied = options_from(arena, input.size);
    project_recognise(input);
    const Project *project = project_parse(arena, PROJECT_PATH, input, &plain, report);
    require((project == NULL) == (report_first_error(report) != S2S_KIND_NONE));
    bool accepted = false;
    if (project) {
        project = strcmp(project->editor, "Spriter") ? confined_skeleton(arena, project)
                                                     : confined_rig(arena, (Rig *)project->model);
        Buffer out = {.arena = arena};
        const double time = 250;
        accepted = project_info_text(&out, project, &plain, report) &&
                   project_info_json(&out, project, &plain, report) &&
                   poses_json(&out, project, &plain, &time, report);
        const Scene *scene = scene_build(arena, project, &varied, report);
        if (scene) check_scene(arena, scene, project->limbs_shear);
        require((scene && accepted) || report_first_error(report) != S2S_KIND_NONE);
    }
    s2s_report_destroy(report);
    arena_destroy(arena);
    return accepted;
}

static void add_frame(Arena *arena, Rig *rig, const SheetFrame *frame) {
    if (is_small(frame))
        *PUSH(arena, &rig->files) = (RigFile){{.name = "frame"}, .atlas = RIG_NONE, .frame = frame};
}

static bool read_packer_atlas(Arena *arena, Bytes input, Rig *rig) {
    Atlas atlas;
    if (atlas_parse(arena, input, &atlas)) return false;
    for (const AtlasImage *image = atlas.images.items; image < LIST_END(atlas.images); image++) {
        require(atlas_find(&atlas, image->key) != NULL);
        atlas_find_by_ending(&atlas, path_name(image->key));
        add_frame(arena, rig, &image->frame);
    }
    return true;
}

static bool read_dragonbones_atlas(Arena *arena, Bytes input, Rig *rig) {
    TextureAtlas atlas;
    if (texture_atlas_parse(arena, input, &atlas)) return false;
    for (int i = 0; i < atlas.textures.count; i++)
        add_frame(arena, rig, &atlas.textures.items[i].frame);
    return true;
}

bool fuzz_atlas(Bytes input) {
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    Rig rig = {.path = PROJECT_PATH};
    bool accepted =
        read_packer_atlas(arena, input, &rig) || read_dragonbones_atlas(arena, input, &rig);
    Images *images = images_create(arena, spriter_project(arena, &rig), (Dependencies){0}, report);
    for (int i = 0; i < rig.files.count; i++) images_want(images, i);
    images_load(images, 1);
    s2s_report_destroy(report);
    arena_destroy(arena);
    return accepted;
}
