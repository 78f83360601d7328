/* The viewer when it is given a manifest's group: every character plays at its place. */
#include "rom/ds.h"
#include "rom/payload.h"
#include "rom/text.h"
#include "rom/viewer.h"

enum { TITLE_ROW = 1, STATUS_ROW = 3, METER_ROW = 5, KEYS_ROW = 19 };

typedef struct {
    SprFile file;
    SprSheet sheet;
} Loaded;

typedef struct {
    const ViewerGroup *group;
    Loaded *files;
    SprCharacter *characters;
    SprStage stage;
    SprError error; /* the first */
    int turn;       /* each character plays this many animations on from its own */
    bool paused, mirrored;
} GroupViewer;

_Static_assert(sizeof(Loaded) <= VIEWER_FILE_ROOM && sizeof(SprCharacter) <= VIEWER_COPY_ROOM,
               "the ROM reserves this much for each");

static SprError load_files(GroupViewer *viewer) {
    const ViewerGroup *group = viewer->group;
    SprConfig config;
    ds_sprites(SPR_MAIN_SCREEN, group->boundary, group->ext_slot_count, &config);
    config.entry_count = group->entry_count;
    config.matrix_count = group->matrix_count;
    config.vram_bytes = (uint32_t)group->vram_bytes;
    config.color_count = group->color_count;
    SprError error = viewer_stage_init(&viewer->stage, &config);
    for (int i = 0; i < group->file_count && !error; i++) {
        Loaded *loaded = &viewer->files[i];
        int part = GROUP_PART_FILES + i;
        error = spr_open(&loaded->file, payload_part(part), rom_payload.parts[part].size);
        if (!error) error = spr_load(&viewer->stage, &loaded->sheet, &loaded->file);
    }
    return error;
}

/* Characters are added anew, so that each starts at tick 0 whatever its animation's ending. */
static SprError add_characters(GroupViewer *viewer) {
    const ViewerGroup *group = viewer->group;
    SprError error = SPR_OK;
    for (int i = 0; i < group->copy_count; i++) spr_remove(&viewer->characters[i]);
    for (int i = 0; i < group->copy_count && !error; i++) {
        const ViewerCopy *copy = &group->copies[i];
        SprCharacter *character = &viewer->characters[i];
        int count = viewer->files[copy->file].file.animation_count,
            animation = copy->animation + viewer->turn;
        while (animation < 0) animation += count;
        while (animation >= count) animation -= count;
        error = spr_add(&viewer->files[copy->file].sheet, character);
        if (!error) error = spr_play(character, animation);
        character->x = copy->x;
        character->y = copy->y;
    }
    return error;
}

static void init_panel(const GroupViewer *viewer) {
    text_init();
    text_row(TITLE_ROW);
    text_put(TEXT_GOOD, "scml2spr ");
    text_put(TEXT_PLAIN, viewer->group->name);
    viewer_panel_key(KEYS_ROW, "Pad", "other animations");
    viewer_panel_key(KEYS_ROW + 1, "A", "replay");
    viewer_panel_key(KEYS_ROW + 2, "L, R", "mirror, step");
    viewer_panel_key(KEYS_ROW + 3, "Start", "pause");
    text_row(METER_ROW);
    text_put(TEXT_DIM, "This tick / the group's limit");
}

static void draw_panel(const GroupViewer *viewer) {
    const SprStage *stage = &viewer->stage;
    const ViewerGroup *group = viewer->group;
    text_row(STATUS_ROW);
    if (viewer->error) text_put(TEXT_BAD, spr_error_text(viewer->error));
    if (viewer->paused) text_put(TEXT_BRIGHT, "pause ");
    if (viewer->mirrored) text_put(TEXT_BRIGHT, "flip");
    viewer_panel_meter(METER_ROW + 1, "OBJs", stage->entries_used, group->entry_count);
    viewer_panel_meter(METER_ROW + 2, "Matrices", stage->matrices_used, group->matrix_count);
    viewer_panel_meter(METER_ROW + 3, "Upload KB", (int)(stage->uploaded + KB - 1) / KB,
                       VBLANK_UPLOAD_BYTES / KB);
    viewer_panel_meter(METER_ROW + 4, "Left out", stage->left_out, group->copy_count);
    text_row(0);
}

static void advance(GroupViewer *viewer, unsigned pressed) {
    int step = buttons_axis(pressed, BUTTON_LEFT | BUTTON_UP, BUTTON_RIGHT | BUTTON_DOWN);
    bool restarts = (step || pressed & BUTTON_A) && !viewer->error;
    viewer->turn += step;
    if (restarts) viewer->error = add_characters(viewer);
    if (pressed & BUTTON_L) viewer->mirrored = !viewer->mirrored;
    if (pressed & BUTTON_START) viewer->paused = !viewer->paused;
    if (pressed & BUTTON_R) viewer->paused = true;
    for (int i = 0; i < viewer->group->copy_count && !viewer->error; i++) {
        viewer->characters[i].mirrored = viewer->mirrored;
        if (!restarts && (!viewer->paused || pressed & BUTTON_R)) spr_step(&viewer->characters[i]);
    }
}

_Noreturn void viewer_show_group(bool plain) {
    GroupViewer viewer = {.group = payload_part(GROUP_PART_LINEUP),
                          .files = (Loaded *)payload_part(GROUP_PART_FILE_ROOM),
                          .characters = (SprCharacter *)payload_part(GROUP_PART_COPY_ROOM)};
    if (!plain) init_panel(&viewer);
    viewer.error = load_files(&viewer);
    if (!viewer.error) viewer.error = add_characters(&viewer);
    for (unsigned held_before = 0;;) {
        spr_draw(&viewer.stage);
        unsigned held = ds_wait_for_vblank() & (plain ? 0 : ALL_BUTTONS);
        spr_commit(&viewer.stage);
        ds_show();
        if (!plain) draw_panel(&viewer);
        advance(&viewer, held & ~held_before);
        held_before = held;
    }
}
