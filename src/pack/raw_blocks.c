#include "pack/raw_blocks.h"

#include "format/tile_code.h"

typedef struct {
    int time; /* as the block is now stored */
    int raw_time;
    int late_ticks; /* that show it, took too long at first, and are still to be seen to */
} BlockTime;

typedef struct {
    Packed *packed;
    BlockTime *blocks;
    int most_time;
} Timing;

static int look_time(const Timing *timing, const PackedLook *look) {
    int time = 0;
    for (int i = 0; i < look->piece_count; i++) time += timing->blocks[look->pieces[i].block].time;
    return time;
}

static const PackedLook *slowest_look(const Timing *timing, const PackedPart *part) {
    static const PackedLook none = {0};
    const PackedPicture *picture = &timing->packed->pictures.items[part->picture];
    const PackedLook *slowest = &none;
    for (int i = 0; i < picture->look_count; i++)
        if (!i || look_time(timing, &picture->looks[i]) > look_time(timing, slowest))
            slowest = &picture->looks[i];
    return slowest;
}

static bool is_late(const Timing *timing, PackedFrame frame) {
    int time = DECODE_START_TIME;
    for (int i = 0; i < frame.count; i++)
        time += look_time(timing, slowest_look(timing, &frame.parts[i]));
    return time > timing->most_time;
}

static void count_late_tick(Timing *timing, PackedFrame frame, int change) {
    for (int i = 0; i < frame.count; i++) {
        const PackedPicture *picture = &timing->packed->pictures.items[frame.parts[i].picture];
        for (const PackedLook *look = picture->looks; look < picture->looks + picture->look_count;
             look++)
            for (int k = 0; k < look->piece_count; k++)
                timing->blocks[look->pieces[k].block].late_ticks += change;
    }
}

/* The time that leaving a block raw saves the late ticks, for each of its bytes. */
static double merit(const Timing *timing, int number) {
    const BlockTime *block = &timing->blocks[number];
    return (double)(block->time - block->raw_time) * block->late_ticks /
           block_bytes(&timing->packed->blocks.items[number], timing->packed->bpp);
}

static bool hasten(Timing *timing, PackedFrame frame) {
    while (is_late(timing, frame)) {
        int best = -1;
        for (int i = 0; i < frame.count; i++) {
            const PackedLook *look = slowest_look(timing, &frame.parts[i]);
            for (int k = 0; k < look->piece_count; k++)
                if (merit(timing, look->pieces[k].block) > (best < 0 ? 0 : merit(timing, best)))
                    best = look->pieces[k].block;
        }
        if (best < 0) return false;
        timing->packed->blocks.items[best].is_raw = true;
        timing->blocks[best].time = timing->blocks[best].raw_time;
    }
    count_late_tick(timing, frame, -1);
    return true;
}

typedef LIST(PackedFrame) PackedFrames;

static PackedFrames find_late_ticks(Arena *arena, Timing *timing) {
    PackedFrames late = {0};
    for (int a = 0; a < timing->packed->animations.count; a++) {
        const PackedAnimation *animation = &timing->packed->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            if (!is_late(timing, animation->frames[tick])) continue;
            *PUSH(arena, &late) = animation->frames[tick];
            count_late_tick(timing, animation->frames[tick], 1);
        }
    }
    return late;
}

bool raw_blocks_choose(Arena *arena, Packed *packed, int most_time) {
    Arena *scratch = arena_child(arena);
    Timing timing = {packed, NEW_ARRAY(scratch, BlockTime, packed->blocks.count), most_time};
    for (int i = 0; i < packed->blocks.count; i++) {
        Block *block = &packed->blocks.items[i];
        block->is_raw = true;
        timing.blocks[i].raw_time = block_decode_time(block, packed->bpp);
        block->is_raw = false;
        timing.blocks[i].time = block_decode_time(block, packed->bpp);
    }
    PackedFrames late = find_late_ticks(scratch, &timing);
    bool kept = true;
    for (int i = 0; i < late.count && kept; i++) kept = hasten(&timing, late.items[i]);
    arena_destroy(scratch);
    return kept;
}
