/* The program in the ROMs that `scml2spr rom` writes. */
#include "rom/viewer.h"

#include "rom/ds.h"
#include "rom/payload.h"

enum { MOVE_STEP = 2, TRAVEL_MARGIN = 64 };

static void note_cue(SprCharacter *character, const SprCue *cue) {
    Viewer *viewer = character->user;
    SprNameKind kind = cue->kind == SPR_CUE_EVENT ? SPR_NAME_EVENT : SPR_NAME_SOUND;
    viewer->last_cue = spr_name(&viewer->file, kind, cue->id);
}

/* A new character has no state to hand over to, so a transition holds its last tick too. */
static void add_character(Viewer *viewer, int x, int y, uint32_t skins) {
    SprCharacter *character = &viewer->character;
    viewer->last_cue = NULL;
    viewer->error = spr_add(&viewer->sheet, character);
    viewer->loaded = viewer->error == SPR_OK;
    if (!viewer->loaded) return;
    character->x = x;
    character->y = y;
    character->user = viewer;
    character->on_cue = note_cue;
    viewer->error = spr_set_skins(character, skins);
    if (!viewer->error) viewer->error = spr_play(character, viewer->animation);
}

static void restart(Viewer *viewer) {
    SprCharacter *character = &viewer->character;
    int x = viewer->travelling ? viewer->notes->origin_x : character->x;
    int y = viewer->travelling ? viewer->notes->origin_y : character->y;
    uint32_t skins = character->skins;
    spr_remove(character);
    add_character(viewer, x, y, skins);
}

SprError viewer_stage_init(SprStage *stage, const SprConfig *config) {
    SprError error = spr_stage_init(stage, config);
    return error ? error
                 : spr_enable_decoding(stage, (void *)payload_part(VIEWER_PART_DECODED),
                                       rom_payload.parts[VIEWER_PART_DECODED].size);
}

static SprError load_file(Viewer *viewer) {
    int part = viewer_spr_part(viewer->file_number);
    SprError error = spr_open(&viewer->file, payload_part(part), rom_payload.parts[part].size);
    if (error) return error;

    int boundary = viewer->file.boundary;
    while (boundary < LARGEST_BOUNDARY &&
           spr_vram_bytes(&viewer->file, boundary) > (uint32_t)boundary * TILE_NUMBERS)
        boundary *= 2;
    viewer->vram_bytes = (int)spr_vram_bytes(&viewer->file, boundary);
    SprConfig config;
    ds_sprites(SPR_MAIN_SCREEN, boundary, true, &config);
    error = viewer_stage_init(&viewer->stage, &config);
    return error ? error : spr_load(&viewer->stage, &viewer->sheet, &viewer->file);
}

static void show_file(Viewer *viewer, int animation) {
    if (viewer->loaded) { /* the old sprites must go before their tiles do */
        spr_unload(&viewer->sheet);
        spr_draw(&viewer->stage);
        ds_wait_for_vblank();
        spr_commit(&viewer->stage);
    }
    viewer->notes = payload_part(viewer_notes_part(viewer->file_number));
    viewer->animation = animation;
    viewer->skin = 0;
    viewer->loaded = false;
    viewer->error = load_file(viewer);
    if (!viewer->error) add_character(viewer, viewer->notes->origin_x, viewer->notes->origin_y, 0);
}

static int cycled(int value, int step, int count) {
    value += step;
    if (value < 0) value += count;
    return value >= 0 && value < count ? value : 0;
}

/* These two return whether they started an animation, whose tick 0 must then be shown. */
static bool change_choice(Viewer *viewer, int step) {
    if (viewer->row == MENU_FILE) {
        viewer->file_number = cycled(viewer->file_number, step, viewer->settings->file_count);
        show_file(viewer, 0);
        return true;
    }
    if (!viewer->loaded) return false;
    if (viewer->row == MENU_SKIN) {
        viewer->skin = cycled(viewer->skin, step, spr_name_count(&viewer->file, SPR_NAME_SKIN));
        return false;
    }
    viewer->animation = cycled(viewer->animation, step, viewer->file.animation_count);
    restart(viewer);
    return true;
}

static bool use_menu(Viewer *viewer, unsigned pressed) {
    viewer->row = cycled(viewer->row, buttons_axis(pressed, BUTTON_UP, BUTTON_DOWN), MENU_ROWS);
    int step = buttons_axis(pressed, BUTTON_LEFT, BUTTON_RIGHT);
    if (step) return change_choice(viewer, step);
    if (!(pressed & BUTTON_A) || !viewer->loaded) return false;
    if (viewer->row != MENU_SKIN) {
        restart(viewer);
        return true;
    }
    SprCharacter *character = &viewer->character;
    if (spr_name_count(&viewer->file, SPR_NAME_SKIN))
        viewer->error = spr_set_skins(character, character->skins ^ 1U << viewer->skin);
    return false;
}

static void play(Viewer *viewer) {
    SprCharacter *character = &viewer->character;
    character->motion = viewer->travelling ? SPR_MOTION_DRIVEN : SPR_MOTION_NONE;
    spr_step(character);
    if (!viewer->travelling) return;
    if (character->x > SCREEN_WIDTH + TRAVEL_MARGIN) character->x = -TRAVEL_MARGIN;
    if (character->x < -TRAVEL_MARGIN) character->x = SCREEN_WIDTH + TRAVEL_MARGIN;
}

static void advance(Viewer *viewer, unsigned held, unsigned pressed) {
    bool started = false;
    if (held & BUTTON_B) {
        viewer->character.x += MOVE_STEP * buttons_axis(held, BUTTON_LEFT, BUTTON_RIGHT);
        viewer->character.y += MOVE_STEP * buttons_axis(held, BUTTON_UP, BUTTON_DOWN);
    } else {
        started = use_menu(viewer, pressed);
    }
    if (pressed & BUTTON_L) viewer->mirrored = !viewer->mirrored;
    if (pressed & BUTTON_SELECT) viewer->travelling = !viewer->travelling;
    if (pressed & BUTTON_START) viewer->paused = !viewer->paused;
    if (pressed & BUTTON_R) viewer->paused = true;

    viewer->character.mirrored = viewer->mirrored;
    if (viewer->loaded && !started && (!viewer->paused || pressed & BUTTON_R)) play(viewer);
}

static void show_background(void) {
    const uint16_t *pixels = payload_part(VIEWER_PART_BACKGROUND);
    uint32_t count = rom_payload.parts[VIEWER_PART_BACKGROUND].size / 2;
    if (!count) return;
    volatile uint16_t *bitmap = ds_direct_bitmap();
    for (uint32_t i = 0; i < count; i++) bitmap[i] = pixels[i];
}

int main(void) {
    Viewer viewer = {.settings = payload_part(VIEWER_PART_SETTINGS), .row = MENU_ANIMATION};
    bool plain = viewer.settings->plain;

    ds_init();
    ds_set_background_color(SPR_MAIN_SCREEN, 0, (unsigned)viewer.settings->backdrop);
    show_background();
    if (!viewer.settings->file_count) viewer_show_group(plain);
    if (!plain) viewer_panel_init();
    show_file(&viewer, viewer.settings->first_animation);

    for (unsigned held_before = 0;;) {
        if (viewer.loaded) spr_draw(&viewer.stage);
        unsigned held = ds_wait_for_vblank() & (plain ? 0 : ALL_BUTTONS);
        if (viewer.loaded) spr_commit(&viewer.stage);
        ds_show();
        if (!plain) viewer_panel_draw(&viewer);
        advance(&viewer, held, held & ~held_before);
        held_before = held;
    }
}
