#include "script.h"

static void check(Performance *performance, SprError error) {
    if (!performance->error) performance->error = error;
}

void performance_start(Performance *performance, const Script *script, SprConfig config) {
    performance->script = script;
    if (script->entry_count) config.entry_count = script->entry_count;
    check(performance, spr_stage_init(&performance->stage, &config));
}

void performance_load(Performance *performance, int file, const void *data, size_t size) {
    check(performance, spr_open(&performance->files[file], data, size));
    if (performance->error) return;
    check(performance,
          spr_load(&performance->stage, &performance->sheets[file], &performance->files[file]));
}

static void count_cue(SprCharacter *character, const SprCue *cue) {
    (void)cue;
    ((Performer *)character->user)->cues++;
    character->y++;
}

static SprError add(Performance *performance, Performer *performer, const Action *action) {
    SprCharacter *character = &performer->character;
    SprError error = spr_add(&performance->sheets[action->value], character);
    if (error) return error;
    performer->on_stage = true;
    performer->file = action->value;
    character->x = action->x;
    character->y = action->y;
    character->user = performer;
    character->on_cue = count_cue;
    character->motion = SPR_MOTION_NONE;
    return spr_play(character, 0);
}

static SprError act(Performance *performance, const Action *action) {
    Performer *performer = &performance->cast[action->who];
    SprCharacter *character = &performer->character;
    switch (action->verb) {
    case DO_ADD: return add(performance, performer, action);
    case DO_PLAY: return spr_play(character, action->value);
    case DO_SKINS: return spr_set_skins(character, (uint32_t)action->value);
    case DO_TINT: return spr_tint(character, (uint16_t)action->value, action->x);
    case DO_SEEK: return spr_seek(character, action->value);
    case DO_AIM: return spr_aim(character, 0, action->value);
    case DO_AIM_AT:
        return spr_aim(character, 0, spr_aim_towards(character, 0, action->x, action->y));
    case DO_TRANSLUCENT: character->translucent = action->value; break;
    case DO_HIDE_LIMBS: character->hidden_limbs = (uint32_t)action->value; break;
    case DO_ORDER: character->order = action->value; break;
    case DO_MIRROR: character->mirrored = action->value; break;
    case DO_DEPTH: character->depth = (SprDepth)action->value; break;
    case DO_PULL: character->pulled = (uint32_t)action->value; break;
    case DO_FLICKER: character->flickering = (uint32_t)action->value; break;
    case DO_SPEED: character->speed = action->value; break;
    case DO_PAUSE: character->paused = action->value; break;
    case DO_DRIVE: character->motion = SPR_MOTION_DRIVEN; break;
    case DO_PACE:
        character->motion = SPR_MOTION_PACED;
        character->pace = action->value;
        break;
    case DO_DRIFT:
        performer->drift_x = action->x;
        performer->drift_y = action->y;
        break;
    case DO_REMOVE:
        spr_remove(character);
        performer->on_stage = false;
        break;
    default: break;
    }
    return SPR_OK;
}

void performance_frame(Performance *performance) {
    for (int i = 0; i < SCRIPT_CAST; i++) {
        Performer *performer = &performance->cast[i];
        if (!performer->on_stage) continue;
        spr_step(&performer->character);
        performer->character.x += performer->drift_x;
        performer->character.y += performer->drift_y;
    }
    for (int i = 0; i < SCRIPT_ACTIONS && !performance->error; i++)
        if (performance->script->actions[i].frame == performance->frame)
            check(performance, act(performance, &performance->script->actions[i]));
    spr_draw(&performance->stage);
    performance->frame++;
}
