/* A program written for the first release's player. It makes that release's calls at random, and
 * prints a hash of all that it sees. Never change it to suit a later player.
 *
 *     game FILE.spr... */
#include "spr_player.h"

#include "playback/obj.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CHARACTERS = 3, FRAMES = 150, ACTIONS_A_FRAME = 2, LARGEST_FILE = 1 << 21, IDS = 4 };

static ObjMemory memory;
static Rgba pixels[SCREEN_WIDTH * SCREEN_HEIGHT];
static SprStage stage;
static SprFile file;
static SprSheet sheet;
static SprCharacter characters[CHARACTERS];
static uint64_t random_state, hash;

static int pick(int low, int high) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((random_state >> 33) % (uint64_t)(high - low + 1));
}

static void note(const void *data, size_t size) {
    hash = XXH3_64bits_withSeed(data, size, hash);
}

#define NOTE(...) note((const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}))

static void on_cue(SprCharacter *character, const SprCue *cue) {
    NOTE(character->tick, (int)cue->kind, cue->id, cue->volume, cue->pan);
}

static void add(SprCharacter *character) {
    NOTE((int)spr_add(&sheet, character));
    character->x = pick(-20, SCREEN_WIDTH + 20);
    character->y = pick(0, SCREEN_HEIGHT + 40);
    character->on_cue = on_cue;
    NOTE((int)spr_play(character, 0));
}

static void act(SprCharacter *character) {
    int animation = pick(0, file.animation_count), value = pick(0, 15);
    switch (pick(0, 40)) {
    case 0: spr_remove(character); break;
    case 1:
    case 2: add(character); break;
    case 3: NOTE((int)spr_play(character, animation)); break;
    case 4: NOTE((int)spr_play_via(character, animation, 0)); break;
    case 5: spr_restart(character); break;
    case 6: spr_raise(character); break;
    case 7: NOTE((int)spr_set_skins(character, (uint32_t)value)); break;
    case 8: character->mirrored = !character->mirrored; break;
    case 9: character->hidden = value == 0; break;
    case 10: character->paused = value < 2; break;
    case 11: character->depth = (SprDepth)(value % 3 - 1); break;
    case 12: character->priority = value % 2; break;
    case 13: character->pulled = (uint32_t)value; break;
    case 14: character->flickering = (uint32_t)value; break;
    case 15: character->speed = value * SPR_ONE / 5; break;
    case 16: character->motion = (SprMotion)(value % 3); break;
    case 17: character->pace = value * SPR_ONE / 4; break;
    default: break;
    }
}

static void ask(const SprCharacter *c) {
    SprBox box;
    SprPoint point;
    NOTE(c->x, c->y, c->animation, c->tick, c->state, c->finished, c->in_transition, c->left_out,
         c->free_x, c->free_y, c->moved_x, c->moved_y, (int)c->skins, (int)spr_tags(c));
    if (spr_body(c, &box)) note(&box, sizeof box);
    for (int id = 0; id < IDS; id++) {
        if (spr_box(c, id, &box)) note(&box, sizeof box);
        if (spr_point(c, id, &point)) NOTE(point.x, point.y, point.angle);
        if (spr_limb(c, id, &point)) NOTE(point.x, point.y, point.angle);
        NOTE(spr_variable(c, id));
    }
}

/* Returns how many OBJs it showed. */
static int show_frame(void) {
    for (int i = 0; i < ACTIONS_A_FRAME; i++) act(&characters[pick(0, CHARACTERS - 1)]);
    int left_out = spr_update(&stage);
    spr_commit(&stage);
    NOTE(left_out, stage.entries_used, stage.matrices_used);
    for (int i = 0; i < CHARACTERS; i++) ask(&characters[i]);
    memset(pixels, 0, sizeof pixels);
    obj_render(&memory, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
               (Image){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .pixels = pixels}, 0, 0);
    note(pixels, sizeof pixels);
    return stage.entries_used;
}

/* The config is filled in by hand, which that release allowed. */
static SprError set_stage(int ext_slot_count) {
    memset(&memory, 0, sizeof memory);
    memory.boundary = 256;
    memory.ext_palettes_on = ext_slot_count;
    SprConfig config = {.oam = memory.oam,
                        .entry_count = SPR_OAM_ENTRIES,
                        .matrix_count = SPR_OAM_MATRICES,
                        .vram = memory.vram,
                        .vram_bytes = sizeof memory.vram,
                        .boundary = memory.boundary,
                        .palette = memory.palette,
                        .color_count = PALETTE_ENTRIES,
                        .ext_slot_count = ext_slot_count,
                        .ext_palettes = memory.ext_palettes};
    return spr_stage_init(&stage, &config);
}

static bool play(const char *path, int ext_slot_count) {
    static uint32_t data[LARGEST_FILE / 4];
    FILE *in = fopen(path, "rb");
    if (!in) return false;
    size_t size = fread(data, 1, sizeof data, in);
    fclose(in);
    if (set_stage(ext_slot_count) || spr_open(&file, data, size) || spr_load(&stage, &sheet, &file))
        return false;
    int objs = 0;
    for (int i = 0; i < CHARACTERS; i++) add(&characters[i]);
    for (int frame = 0; frame < FRAMES; frame++) objs += show_frame();
    spr_unload(&sheet);
    printf("%s: %d OBJs, %016llx\n", path, objs, (unsigned long long)hash);
    return objs > 0;
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        if (play(arguments[i], 0) && play(arguments[i], 2)) continue;
        fprintf(stderr, "%s did not play\n", arguments[i]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
