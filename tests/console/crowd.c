#include "crowd.h"

/* So that they all share scanlines. */
enum { GROUND = 170, LEFT = 40, WIDTH = 176 };
/* On average, in frames. */
enum { BETWEEN_CHANGES = 8, BETWEEN_RUSHES = 16 };

static int below(Crowd *crowd, int end) {
    crowd->random = crowd->random * 1664525 + 1013904223;
    return (int)((crowd->random >> 16) * (uint32_t)end >> 16);
}

static void note(Crowd *crowd, SprError error) {
    if (!crowd->error) crowd->error = error;
}

void crowd_start(Crowd *crowd, const CrowdPlan *plan, SprConfig config, void *decoded) {
    crowd->plan = plan;
    stage_room_configure(&plan->room, &config);
    note(crowd, spr_stage_init(&crowd->stage, &config));
    note(crowd, spr_enable_decoding(&crowd->stage, decoded, (size_t)plan->room.decoding_bytes));
}

void crowd_load(Crowd *crowd, int file, const void *data, size_t size) {
    note(crowd, spr_open(&crowd->files[file], data, size));
    if (!crowd->error)
        note(crowd, spr_load(&crowd->stage, &crowd->sheets[file], &crowd->files[file]));
}

static void jump(Crowd *crowd, Extra *extra) {
    const SprFile *file = &crowd->files[extra->file];
    int animation = below(crowd, file->animation_count);
    note(crowd, spr_play(&extra->character, animation));
    note(crowd,
         spr_seek(&extra->character, below(crowd, spr_animation_ticks(file, animation, NULL))));
}

static void add(Crowd *crowd, Extra *extra, int file) {
    extra->file = file;
    extra->is_tinted = false;
    note(crowd, spr_add(&crowd->sheets[file], &extra->character));
    if (crowd->error) return;
    extra->character.x = LEFT + below(crowd, WIDTH);
    extra->character.y = GROUND;
    jump(crowd, extra);
}

static int count_of(const Crowd *crowd, int file, bool only_tinted) {
    int count = 0;
    for (const Extra *extra = crowd->extras; extra < crowd->extras + crowd->count; extra++)
        count += extra->file == file && (extra->is_tinted || !only_tinted);
    return count;
}

static int draw_from_pool(Crowd *crowd) {
    for (;;) {
        int file = below(crowd, crowd->plan->file_count);
        const CrowdMember *member = &crowd->plan->members[file];
        if (member->is_pooled && count_of(crowd, file, false) < member->copies) return file;
    }
}

void crowd_enter(Crowd *crowd) {
    const CrowdPlan *plan = crowd->plan;
    for (int file = 0; file < plan->file_count; file++)
        for (int i = 0; i < plan->members[file].copies && !plan->members[file].is_pooled; i++)
            add(crowd, &crowd->extras[crowd->count++], file);
    for (int i = 0; i < plan->pool_size; i++) {
        int file = draw_from_pool(crowd);
        add(crowd, &crowd->extras[crowd->count++], file);
    }
}

static void replace(Crowd *crowd, Extra *extra) {
    if (!crowd->plan->members[extra->file].is_pooled) return;
    spr_remove(&extra->character);
    extra->file = SPR_NONE;
    add(crowd, extra, draw_from_pool(crowd));
    crowd->replaced++;
}

static void toggle_tint(Crowd *crowd, Extra *extra) {
    extra->is_tinted = !extra->is_tinted &&
                       count_of(crowd, extra->file, true) < crowd->plan->members[extra->file].tints;
    note(crowd, spr_tint(&extra->character, (uint16_t)below(crowd, 1 << 15),
                         extra->is_tinted ? SPR_FULL_TINT / 2 : 0));
}

static void change(Crowd *crowd, Extra *extra) {
    SprCharacter *character = &extra->character;
    int outfits = 1 << crowd->plan->members[extra->file].skin_count;
    switch (below(crowd, 6)) {
    case 0: replace(crowd, extra); break;
    case 1: toggle_tint(crowd, extra); break;
    case 2: note(crowd, spr_set_skins(character, (uint32_t)below(crowd, outfits))); break;
    case 3: character->mirrored = !character->mirrored; break;
    default: jump(crowd, extra);
    }
}

/* In a rush all jump at once, which is the most that can be streamed. */
void crowd_frame(Crowd *crowd) {
    bool is_rush = !below(crowd, BETWEEN_RUSHES);
    for (Extra *extra = crowd->extras; extra < crowd->extras + crowd->count && !crowd->error;
         extra++) {
        if (is_rush)
            jump(crowd, extra);
        else if (!below(crowd, BETWEEN_CHANGES))
            change(crowd, extra);
        else
            spr_step(&extra->character);
    }
    spr_draw(&crowd->stage);
}
