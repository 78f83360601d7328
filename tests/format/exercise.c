#include "exercise.h"

#include "playback/playback.h"
#include "random_packed.h"

#include <scml2spr/spr_player.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    CHARACTERS = 3,
    ACTIONS = 80,
    VRAM_BYTES = 16 * 1024,
    DECODING_BYTES = 12 * 1024,
    EXT_SLOTS = 2
};

static void require(bool promise) {
    if (!promise) abort();
}

static void read_everything(Arena *arena, Playback *playback) {
    const PlaybackInfo *info = playback_info(playback);
    for (int i = 0; i < info->vocabulary.strings.count; i++)
        require(strlen(info->vocabulary.strings.items[i]) < SIZE_MAX / 2);
    require(playback_measure(arena, playback).animation_count == info->animation_count);
    if (info->block_count < 1000) require(playback_atlas(arena, playback).height > 0);
    for (int i = 0; i < min_int(info->animation_count, 2); i++) {
        require(info->animations[i].ticks > 0 && *info->animations[i].name);
        Playhead playhead = {i, info->animations[i].ticks % 7, i ? UINT32_MAX : 0, .mirrored = i};
        playback_render(arena, playback, playhead, (Rect){-32, -32, 32, 32});
        playback_tick(arena, playback, playhead);
    }
    if (info->animation_count) playback_bounds(playback, (Playhead){0});
}

bool exercise_reader(Bytes spr) {
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    Playback *playback = playback_open(arena, spr, "damaged.spr", report);
    require((report_first_error(report) != S2S_KIND_NONE) == !playback);
    if (playback) read_everything(arena, playback);
    s2s_report_destroy(report);
    arena_destroy(arena);
    return playback != NULL;
}

/* Each object is a heap block of exactly its size, so that a sanitizer sees any stray access. */
typedef struct {
    uint64_t random;
    SprFile file;
    SprStage *stage;
    SprSheet *sheet;
    SprCharacter *characters[CHARACTERS];
} Game;

static int pick(Game *game, int low, int high) {
    return random_between(&game->random, low, high);
}

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    require(memory);
    return memory;
}

static void check_cue(SprCharacter *character, const SprCue *cue) {
    require(cue->volume <= 127 && cue->pan <= 127);
    if (cue->id == 1 && character->tick) spr_restart(character);
}

static void ask_everything(Game *game, const SprCharacter *character) {
    SprBox box;
    SprPoint point;
    int id = pick(game, -1, 3);
    spr_body(character, &box);
    spr_box(character, id, &box);
    spr_point(character, id, &point);
    spr_limb(character, id, &point);
    spr_tags(character);
    spr_variable(character, id);
    require(strlen(spr_name(&game->file, pick(game, 0, SPR_NAME_KINDS), id)) < SIZE_MAX / 2);
}

static void change_settings(Game *game, SprCharacter *character) {
    character->x = pick(game, -100, 356);
    character->y = pick(game, -100, 292);
    character->mirrored = pick(game, 0, 1);
    character->depth = pick(game, SPR_DEPTH_BACK, SPR_DEPTH_FRONT);
    character->pulled = character->flickering = pick(game, 0, 7);
    character->speed = pick(game, -3 * SPR_ONE, 5 * SPR_ONE);
    character->order = pick(game, -1, 1);
    character->hidden_limbs = pick(game, 0, 3);
    character->motion = pick(game, SPR_MOTION_NONE, SPR_MOTION_PACED);
    character->pace = pick(game, -20 * SPR_ONE, 20 * SPR_ONE);
    character->on_cue = check_cue;
}

static void act(Game *game, SprCharacter *character) {
    int animation = pick(game, -1, min_int(game->file.animation_count, 4));
    switch (pick(game, 0, 18)) {
    case 0: spr_remove(character); break;
    case 1:
    case 2: spr_add(game->sheet, character); break;
    case 3:
    case 4: spr_play(character, animation); break;
    case 5: spr_play_via(character, animation, 0); break;
    case 6: spr_set_skins(character, pick(game, 0, 15)); break;
    case 7: spr_raise(character); break;
    case 8:
    case 9: change_settings(game, character); break;
    case 10: ask_everything(game, character); break;
    case 11: spr_step(character); break;
    case 12: spr_commit(game->stage); break;
    case 13: spr_seek(character, pick(game, -1, 300)); break;
    case 14: spr_tint(character, pick(game, 0, UINT16_MAX), pick(game, -1, SPR_FULL_TINT)); break;
    case 15: spr_aim(character, animation, spr_aim_towards(character, animation, 9, 9)); break;
    default: require(spr_update(game->stage) <= CHARACTERS);
    }
}

static void play(Game *game) {
    SprConfig config;
    spr_config_init(&config, SPR_MAIN_SCREEN);
    config.entry_count = pick(game, 8, SPR_OAM_ENTRIES);
    config.matrix_count = pick(game, 0, config.entry_count / 4);
    config.boundary = 32 << pick(game, 0, 3);
    config.ext_slot_count = pick(game, 0, 1) * EXT_SLOTS;
    config.vram_bytes = VRAM_BYTES;
    config.ext_control = NULL;
    void *memory[] = {allocate(8 * (size_t)config.entry_count), allocate(VRAM_BYTES), allocate(512),
                      allocate(EXT_SLOTS * 512), allocate(DECODING_BYTES)};
    config.oam = memory[0];
    config.vram = memory[1];
    config.palette = memory[2];
    config.ext_palettes = memory[3];
    require(spr_stage_init(game->stage, &config) == SPR_OK);
    if (pick(game, 0, 7)) require(!spr_enable_decoding(game->stage, memory[4], DECODING_BYTES));
    spr_load(game->stage, game->sheet, &game->file);
    for (int i = 0; i < CHARACTERS; i++)
        if (spr_add(game->sheet, game->characters[i]) == SPR_OK) spr_play(game->characters[i], 0);
    for (int i = 0; i < ACTIONS; i++) act(game, game->characters[pick(game, 0, CHARACTERS - 1)]);
    spr_unload(game->sheet);
    require(spr_update(game->stage) == 0 && game->stage->entries_used == 0);
    for (int i = 0; i < COUNT_OF(memory); i++) free(memory[i]);
}

/* It plays on after a failure to open, as a careless game would. */
bool exercise_player(Bytes spr) {
    void *data = memcpy(allocate(spr.size + !spr.size), spr.data, spr.size);
    Game game = {.random = XXH3_64bits(data, spr.size),
                 .stage = allocate(sizeof(SprStage)),
                 .sheet = allocate(sizeof(SprSheet))};
    for (int i = 0; i < CHARACTERS; i++) game.characters[i] = allocate(sizeof(SprCharacter));
    SprError error = spr_open(&game.file, data, spr.size);
    require(*spr_error_text(error) && game.file.error_offset <= spr.size);
    play(&game);
    for (int i = 0; i < CHARACTERS; i++) free(game.characters[i]);
    free(game.sheet);
    free(game.stage);
    free(data);
    return error == SPR_OK;
}
