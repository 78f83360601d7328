#include "preview/frame_folder.h"

#include "base/access_log.h"
#include "base/paths.h"
#include "exporters/png/png.h"
#include "importers/image/png.h"
#include "job/outputs.h"
#include "preview/frame.h"

#include <stdlib.h>
#include <string.h>

enum { FRAME_DIGITS = 4, LONGEST_FOLDER_NAME = 120 };

typedef struct {
    const char *path, *folded;
    int frames;
} Folder;

typedef struct {
    Arena *arena;
    const Stage *stage;
    Outputs outputs;
    LIST(Folder) folders;
} FolderRun;

static void add_folder(FolderRun *run, const char *path, int frames) {
    *PUSH(run->arena, &run->folders) = (Folder){path, system_fold_case(run->arena, path), frames};
}

static bool is_taken(const FolderRun *run, const char *path) {
    const char *folded = system_fold_case(run->arena, path);
    for (int i = 0; i < run->folders.count; i++)
        if (!strcasecmp(run->folders.items[i].folded, folded)) return true;
    return false;
}

/* A new folder for `name`, which any file system can hold and tell from the others. */
static const char *folder_for(FolderRun *run, const char *parent, const char *name) {
    size_t length = strnlen(name, LONGEST_FOLDER_NAME);
    while (length && (name[length] & 0xC0) == 0x80) length--; /* not inside a UTF-8 character */
    char *safe = length ? arena_strndup(run->arena, name, length) : arena_strdup(run->arena, "_");
    for (char *at = safe; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|", *at) || (*at == '.' && at == safe))
            *at = '_';
    const char *first = path_join(run->arena, parent, system_usable_name(run->arena, safe));
    const char *path = first;
    for (int copy = 2; is_taken(run, path); copy++)
        path = arena_printf(run->arena, "%s-%d", first, copy);
    return path;
}

static void add_frames(FolderRun *run, const char *folder, const PreviewClip *clip,
                       const Framing *framing) {
    add_folder(run, folder, clip->ticks);
    for (int tick = 0; tick < clip->ticks; tick++) {
        Arena *scratch = arena_child(run->arena);
        Bytes png =
            encode_png(scratch, frame_draw(scratch, run->stage, framing, (Moment){clip, tick}));
        png.data = arena_copy(run->arena, png.data, png.size, 1);
        const char *name = arena_printf(run->arena, "%0*d.png", FRAME_DIGITS, tick);
        outputs_add(run->arena, &run->outputs, path_join(run->arena, folder, name), png);
        arena_destroy(scratch);
    }
}

/* Every limb has the whole clip's framing, so that its frames stack up into the character. */
static void add_limbs(FolderRun *run, const char *folder, const PreviewClip *clip,
                      Framing framing) {
    const Scene *scene = run->stage->scene;
    const Pose *poses = scene->animations.items[clip->posed].poses;
    bool *shown = NEW_ARRAY(run->arena, bool, scene->limbs.count);
    for (int tick = 0; tick < clip->ticks; tick++)
        for (int i = 0; i < poses[tick].count; i++) shown[poses[tick].instances[i].limb] = true;
    add_folder(run, folder, 0);
    for (framing.limb = 0; framing.limb < scene->limbs.count; framing.limb++)
        if (shown[framing.limb])
            add_frames(run, folder_for(run, folder, scene->limbs.items[framing.limb].name), clip,
                       &framing);
}

static bool is_stale_frame(const char *name, int frames) {
    size_t digits = strspn(name, "0123456789");
    return digits >= FRAME_DIGITS && !strcmp(name + digits, ".png") &&
           strtol(name, NULL, 10) >= frames;
}

static void remove_stale_frames(Arena *arena, Folder folder, Report *report) {
    Arena *scratch = arena_child(arena);
    Names names = {0};
    path_list_folder(scratch, folder.path, &names);
    const char *stranger = NULL;
    for (int i = 0; i < names.count; i++) {
        if (!is_stale_frame(names.items[i], folder.frames)) continue;
        const char *path = path_join(scratch, folder.path, names.items[i]);
        Bytes contents = {0};
        if (file_try_read(scratch, path, IMAGE_MAX_FILE_BYTES, &contents) ||
            !png_is_ours(contents)) {
            stranger = path;
            continue;
        }
        access_log_write(path);
        int error = system_remove(path);
        if (error)
            report_warning(report, &(Place){.file = path}, "cannot delete this old frame: %s",
                           system_error_text(error));
    }
    if (stranger)
        report_warning(report, &(Place){.file = stranger},
                       "this is no frame of the preview; it stays, as another program wrote it");
    arena_destroy(scratch);
}

bool frame_folder_write(Arena *arena, const Stage *stage, const char *folder, const Names *inputs,
                        Report *report) {
    FolderRun run = {.arena = arena, .stage = stage};
    bool several = stage->clips.count > 1;
    if (several) add_folder(&run, folder, 0);
    for (int i = 0; i < stage->clips.count; i++) {
        const PreviewClip *clip = &stage->clips.items[i];
        const char *own_folder = several ? folder_for(&run, folder, clip->name) : folder;
        Framing framing;
        if (!frame_plan(arena, stage, clip, 1, (Rgba){0}, &framing, report)) return false;
        if (stage->view.limbs)
            add_limbs(&run, own_folder, clip, framing);
        else
            add_frames(&run, own_folder, clip, &framing);
    }
    for (int i = 0; i < run.folders.count; i++)
        if (!file_make_folder(arena, run.folders.items[i].path, report)) return false;
    if (!outputs_write_fresh(arena, &run.outputs, inputs, report)) return false;
    for (int i = 0; i < run.folders.count; i++)
        remove_stale_frames(arena, run.folders.items[i], report);
    return true;
}
