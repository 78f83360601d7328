/* What a file costs the console, found by playing it.
 *
 * The worst skins: slots that no skin links are independent, so each group of linked slots is tried
 * in all its outfits, and the groups' worst figures are added up. */
#include "base/parallel.h"
#include "format/tile_code.h"
#include "playback/machine.h"

#include <string.h>

enum {
    MOST_OUTFITS = 64, /* for one group; past this each slot counts at its own worst */
    LINES = 2 * MACHINE_REACH + 1,
    MOST_MATRICES = 2 * SPR_MAX_SLOTS
};

/* The skin masks to draw one pose with, and the groups to judge each by. */
typedef struct {
    uint32_t skins_of[SPR_MAX_SLOTS]; /* those that change each slot's picture */
    int group_of[SPR_MAX_SLOTS];      /* 0 for a slot that no skin changes */
    int slot_count, group_count;
    uint32_t outfits[MOST_OUTFITS];
    int outfit_count;
} Trial;

typedef struct {
    Playback *playback;
    Trial trial;
    int ends[MOST_OUTFITS]; /* where each outfit's OBJs end in `traced` */
    int top, line_count;
    int *decode_times; /* for each block of a compressed file; 0 until it is shown */
    int changes[LINES + 1], group_cycles[LINES], cycles[LINES];
} Meter;

static uint32_t skins_of_slot(const SprFile *file, const SprSlot *slot) {
    if (!slot->mode || file->stock) return 0;
    unsigned picture = slot->pictures[slot->mode - SPR_SLOT_PLAIN];
    uint32_t entry = file->tables[SPR_TABLE_PICTURES].words[picture], skins = 0;
    if (!(entry >> 31)) return 0;
    const uint32_t *pair = file->tables[SPR_TABLE_LOOKS].words + (size_t)(entry << 1);
    for (; pair[0]; pair += 2) skins |= pair[0];
    return skins;
}

/* Adds every set of skins that looks different, and consists of `worn` and some of `open`, to the
 * outfits from `*count` on. A slot shows the highest of its skins that is worn, so a lower skin
 * matters only to slots that no higher one has changed. */
static bool add_outfits(Trial *trial, uint32_t worn, uint32_t open, int *count) {
    uint32_t useful = 0;
    for (int slot = 0; slot < trial->slot_count; slot++)
        if (!(trial->skins_of[slot] & worn)) useful |= trial->skins_of[slot] & open;
    if (!useful) {
        if (*count == MOST_OUTFITS) return false;
        trial->outfits[(*count)++] |= worn;
        return true;
    }
    uint32_t highest = 1U << (31 - __builtin_clz(useful));
    return add_outfits(trial, worn, useful - highest, count) &&
           add_outfits(trial, worn | highest, useful - highest, count);
}

/* Makes a group of `first` and every slot that skins link to it, and returns those skins. */
static uint32_t gather_group(Trial *trial, int first) {
    uint32_t skins = trial->skins_of[first];
    int group = trial->group_count++;
    for (int slot = first; slot < trial->slot_count; slot++) {
        if (trial->group_of[slot] || !(trial->skins_of[slot] & skins)) continue;
        trial->group_of[slot] = group;
        uint32_t added = trial->skins_of[slot] & ~skins;
        skins |= added;
        if (added) slot = first;
    }
    return skins;
}

static void try_skins_singly(Trial *trial) {
    trial->group_count = trial->slot_count;
    for (int slot = 0; slot < trial->slot_count; slot++) trial->group_of[slot] = slot;
    trial->outfit_count = SPR_MAX_IDS + 1;
    for (int i = 0; i < trial->outfit_count; i++) trial->outfits[i] = i ? 1U << (i - 1) : 0;
}

static void plan_trial(Trial *trial, const Playback *playback) {
    *trial = (Trial){.slot_count = playback->file.slot_count, .group_count = 1, .outfit_count = 1};
    for (int slot = 0; slot < trial->slot_count; slot++)
        trial->skins_of[slot] = skins_of_slot(&playback->file, &playback->character.slots[slot]);
    for (int slot = 0; slot < trial->slot_count; slot++) {
        if (!trial->skins_of[slot] || trial->group_of[slot]) continue;
        int count = 0;
        if (!add_outfits(trial, 0, gather_group(trial, slot), &count)) {
            try_skins_singly(trial);
            return;
        }
        trial->outfit_count = max_int(trial->outfit_count, count);
    }
}

static int line_of(const Meter *meter, int y) {
    return clamp_int(y, -MACHINE_REACH, MACHINE_REACH) - meter->top;
}

static int decode_time_of(Meter *meter, const SprTrace *obj) {
    const SprFile *file = &meter->playback->file;
    if (!file->compressed) return 0;
    int *time = &meter->decode_times[file->first_tile[obj->shape] + obj->block];
    if (*time) return *time;
    uint8_t pixels[LARGEST_BLOCK_PIXELS];
    Block block = machine_read_block(meter->playback,
                                     (StoredBlock){obj->shape, .number = obj->block}, pixels);
    return *time = block_decode_time(&block, file->bpp);
}

/* Raises `worst` and `group_cycles` to the figures of one group in one outfit. */
static void weigh_outfit(Meter *meter, int group, int outfit, AnimationCost *worst) {
    int objs = 0, bytes = 0, time = 0;
    for (int i = outfit ? meter->ends[outfit - 1] : 0; i < meter->ends[outfit]; i++) {
        const SprTrace *obj = &meter->playback->traced.items[i];
        if (meter->trial.group_of[obj->slot] != group) continue;
        int cycles = obj->affine ? affine_obj_cycles(obj->width) : obj->width;
        meter->changes[line_of(meter, obj->y)] += cycles;
        meter->changes[line_of(meter, obj->y + obj->height)] -= cycles;
        objs++;
        bytes += (int)obj->bytes;
        time += decode_time_of(meter, obj);
    }
    for (int line = 0, cycles = 0; objs && line < meter->line_count; line++) {
        cycles += meter->changes[line];
        meter->changes[line] = 0;
        meter->group_cycles[line] = max_int(meter->group_cycles[line], cycles);
    }
    worst->objs = max_int(worst->objs, objs);
    worst->upload_bytes = max_int(worst->upload_bytes, bytes);
    worst->decode_time = max_int(worst->decode_time, time);
}

/* Counts a matrix that any outfit uses. */
static int count_matrices(const Playback *playback) {
    uint64_t seen[MOST_MATRICES];
    int count = 0;
    for (int i = 0; i < playback->traced.count && count < MOST_MATRICES; i++) {
        const SprTrace *obj = &playback->traced.items[i];
        if (!obj->affine) continue;
        seen[count] = (uint64_t)obj->matrix[1] << 32 | obj->matrix[0];
        int found = 0;
        while (seen[found] != seen[count]) found++;
        count += found == count;
    }
    return count;
}

static void trace_outfits(Meter *meter) {
    Playback *playback = meter->playback;
    plan_trial(&meter->trial, playback);
    playback->traced.count = 0;
    for (int i = 0; i < meter->trial.outfit_count; i++) {
        machine_trace(playback, meter->trial.outfits[i]);
        meter->ends[i] = playback->traced.count;
    }
    Rect bounds = machine_traced_bounds(playback);
    meter->top = clamp_int(bounds.top, -MACHINE_REACH, MACHINE_REACH);
    meter->line_count = line_of(meter, bounds.bottom) + 1;
}

static AnimationCost weigh_as_aimed(Meter *meter) {
    trace_outfits(meter);
    AnimationCost cost = {.matrices = count_matrices(meter->playback)};
    if (meter->playback->info.compressed) cost.decode_time = DECODE_START_TIME;
    memset(meter->cycles, 0, meter->line_count * sizeof *meter->cycles);
    for (int group = 0; group < meter->trial.group_count; group++) {
        AnimationCost worst = {0};
        for (int i = 0; i < meter->trial.outfit_count; i++) weigh_outfit(meter, group, i, &worst);
        cost.objs += worst.objs;
        cost.decode_time += worst.decode_time;
        if (meter->playback->info.streamed) cost.upload_bytes += worst.upload_bytes;
        for (int line = 0; line < meter->line_count; line++) {
            meter->cycles[line] += meter->group_cycles[line];
            meter->group_cycles[line] = 0;
        }
    }
    for (int line = 0; line < meter->line_count; line++)
        cost.line_cycles = max_int(cost.line_cycles, meter->cycles[line]);
    return cost;
}

static void raise_cost(AnimationCost *worst, AnimationCost cost) {
    worst->objs = max_int(worst->objs, cost.objs);
    worst->matrices = max_int(worst->matrices, cost.matrices);
    worst->line_cycles = max_int(worst->line_cycles, cost.line_cycles);
    worst->upload_bytes = max_int(worst->upload_bytes, cost.upload_bytes);
    worst->decode_time = max_int(worst->decode_time, cost.decode_time);
}

/* With bones to aim, it is the worst of a round of angles. Each bone goes round at its own rate, so
 * that limbs which are not aimed together share no matrix. */
static AnimationCost weigh_pose(Meter *meter) {
    enum { ANGLES = 16 };
    SprCharacter *character = &meter->playback->character;
    int bones = meter->playback->info.vocabulary.aim_count;
    AnimationCost cost = weigh_as_aimed(meter);
    for (int step = ANGLES - 1; bones && step >= 0; step--) {
        for (int bone = 0; bone < bones; bone++)
            spr_aim(character, bone, step * (2 * bone + 1) * FULL_TURN / ANGLES);
        if (step) raise_cost(&cost, weigh_as_aimed(meter));
    }
    return cost;
}

static Meter *meter_create(Arena *arena, Playback *playback) {
    Meter *meter = NEW(arena, Meter);
    meter->playback = playback;
    if (playback->file.compressed)
        meter->decode_times = NEW_ARRAY(arena, int, playback->info.block_count);
    return meter;
}

typedef struct {
    Playback *playback;
    AnimationCost *animations;
    Meter *meters[PARALLEL_MAX_THREADS]; /* each worker's, on a console of its own */
} Measuring;

static void measure_animation(void *context, int animation, const Worker *worker) {
    Measuring *measuring = context;
    Meter **meter = &measuring->meters[worker->number];
    if (!*meter)
        *meter = meter_create(worker->arena, playback_copy(worker->arena, measuring->playback));
    Playback *playback = (*meter)->playback;
    AnimationCost cost = {.ticks = playback->info.animations[animation].ticks};
    machine_seek(playback, (Playhead){.animation = animation});
    do {
        raise_cost(&cost, weigh_pose(*meter));
    } while (machine_next_pose(playback));
    measuring->animations[animation] = cost;
}

Measurement playback_measure(Arena *arena, Playback *playback) {
    return playback_measure_on_threads(arena, playback, 1);
}

Measurement playback_measure_on_threads(Arena *arena, Playback *playback, int threads) {
    const SprFile *file = &playback->file;
    Measurement result = {.vram_bytes =
                              (int)(file->stock ? file->tables[SPR_TABLE_TILES].count * TILE_PIXELS
                                                : spr_vram_bytes(file, file->boundary)),
                          .file_bytes = (int)playback->spr.size,
                          .animations = NEW_ARRAY(arena, AnimationCost, file->animation_count),
                          .animation_count = file->animation_count};
    Arena *scratch = arena_child(arena);
    Measuring measuring = {playback, result.animations, {meter_create(scratch, playback)}};
    parallel_for(scratch, threads, result.animation_count, measure_animation, &measuring);
    for (int i = 0; i < result.animation_count; i++) {
        const AnimationCost *cost = &result.animations[i];
        raise_cost(&result.worst, *cost);
        result.worst.ticks += min_int(cost->ticks, INT32_MAX - result.worst.ticks);
    }
    arena_destroy(scratch);
    return result;
}

AnimationCost *playback_measure_ticks(Arena *arena, Playback *playback, int animation) {
    int ticks = playback->info.animations[animation].ticks;
    AnimationCost *costs = NEW_ARRAY(arena, AnimationCost, ticks);
    Arena *scratch = arena_child(arena);
    Meter *meter = meter_create(scratch, playback);
    for (int tick = 0; tick < ticks; tick++) {
        machine_seek(playback, (Playhead){.animation = animation, .tick = tick});
        costs[tick] = weigh_pose(meter);
    }
    arena_destroy(scratch);
    return costs;
}
