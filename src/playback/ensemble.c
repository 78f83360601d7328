#include "playback/ensemble.h"

#include <scml2spr/spr_player.h>

enum { LONGEST_COMMON_LOOP = 4 * TICKS_PER_SECOND };

struct Ensemble {
    const Lineup *lineup;
    ObjMemory memory;
    SprStage stage;
    SprFile *files;
    SprSheet *sheets;
    SprCharacter *characters;
    void *decoded;
    int tick;
};

static SprError set_stage(Ensemble *ensemble) {
    const StageRoom *room = &ensemble->lineup->room;
    SprConfig config;
    obj_configure(&ensemble->memory, room->boundary, room->ext_slot_count, &config);
    stage_room_configure(room, &config);
    SprError error = spr_stage_init(&ensemble->stage, &config);
    return error ? error
                 : spr_enable_decoding(&ensemble->stage, ensemble->decoded,
                                       ensemble->lineup->room.decoding_bytes);
}

static SprError add_copy(Ensemble *ensemble, int index) {
    const LineupCopy *copy = &ensemble->lineup->copies.items[index];
    SprCharacter *character = &ensemble->characters[index];
    SprError error = spr_add(&ensemble->sheets[copy->file], character);
    if (error) return error;
    character->x = copy->x;
    character->y = copy->y;
    if (ensemble->lineup->sort_by_y) character->order = copy->y;
    return spr_play(character, copy->animation);
}

/* Brings the stage to tick 0. On an error, `culprit` is the file that found no room. */
static SprError start(Ensemble *ensemble, int *culprit) {
    const Lineup *lineup = ensemble->lineup;
    SprError error = set_stage(ensemble);
    for (int i = 0; i < lineup->files.count && !error; i++) {
        Bytes spr = lineup->files.items[i].spr;
        *culprit = i;
        error = spr_open(&ensemble->files[i], spr.data, spr.size);
        if (!error) error = spr_load(&ensemble->stage, &ensemble->sheets[i], &ensemble->files[i]);
    }
    for (int i = 0; i < lineup->copies.count && !error; i++) {
        *culprit = lineup->copies.items[i].file;
        error = add_copy(ensemble, i);
    }
    ensemble->tick = 0;
    return error;
}

Ensemble *ensemble_open(Arena *arena, const Lineup *lineup, Report *report) {
    Ensemble *ensemble = NEW(arena, Ensemble);
    ensemble->lineup = lineup;
    ensemble->files = NEW_ARRAY(arena, SprFile, lineup->files.count);
    ensemble->sheets = NEW_ARRAY(arena, SprSheet, lineup->files.count);
    ensemble->characters = NEW_ARRAY(arena, SprCharacter, lineup->copies.count);
    ensemble->decoded = NEW_ARRAY(arena, uint32_t, 1 + lineup->room.decoding_bytes / 4);
    int culprit = 0;
    SprError error = start(ensemble, &culprit);
    if (!error) return ensemble;
    report_add(report, S2S_ERROR, S2S_KIND_BUDGET,
               &(Place){.file = lineup->files.items[culprit].path},
               "the console cannot load it with the rest of group \"%s\": %s", lineup->name,
               spr_error_text(error));
    return NULL;
}

static const PlaybackAnimation *animation_of(const Lineup *lineup, int copy) {
    const LineupCopy *shown = &lineup->copies.items[copy];
    return &playback_info(lineup->files.items[shown->file].playback)->animations[shown->animation];
}

static bool all_loops_end(const Lineup *lineup, int ticks) {
    for (int i = 0; i < lineup->copies.count; i++)
        if (animation_of(lineup, i)->ending == ENDING_LOOP &&
            ticks % animation_of(lineup, i)->ticks)
            return false;
    return true;
}

int ensemble_ticks(const Ensemble *ensemble) {
    int longest = 1;
    for (int i = 0; i < ensemble->lineup->copies.count; i++)
        longest = max_int(longest, animation_of(ensemble->lineup, i)->ticks);
    for (int ticks = longest; ticks <= LONGEST_COMMON_LOOP; ticks++)
        if (all_loops_end(ensemble->lineup, ticks)) return ticks;
    return longest;
}

int ensemble_left_out(Ensemble *ensemble, int tick) {
    if (tick < ensemble->tick) start(ensemble, &(int){0});
    for (; ensemble->tick < tick; ensemble->tick++)
        for (int i = 0; i < ensemble->lineup->copies.count; i++) spr_step(&ensemble->characters[i]);
    return spr_draw(&ensemble->stage);
}

const ObjMemory *ensemble_memory(Ensemble *ensemble, int tick) {
    ensemble_left_out(ensemble, tick);
    spr_commit(&ensemble->stage);
    return &ensemble->memory;
}

Image ensemble_render(Arena *arena, Ensemble *ensemble, int tick) {
    Image image = image_create(arena, SCREEN_WIDTH, SCREEN_HEIGHT);
    obj_render(ensemble_memory(ensemble, tick), (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, image, 0,
               0);
    return image;
}
