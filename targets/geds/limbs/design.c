#include "targets/geds/limbs/design.h"

#include "targets/geds/limbs/cover.h"

#include <string.h>

enum { SPREAD_SAMPLES = 3, MOST_SAMPLES = SPREAD_SAMPLES + 1 + STOCK_MAX_HARD_IMAGES };
enum { TRIAL_BREADTH = 2 };
/* The first guess has limbs of this many times the area of the largest image. */
static const double FIRST_SLACK = 1.7;

/* What a mix is expected to cost a lane. */
typedef struct {
    SizeMix mix;
    double tiles;
    double page_load; /* of the fullest page: 1 is full */
    int uncovered;
} Estimate;

typedef struct {
    const Lane *lane;
    int samples[MOST_SAMPLES]; /* the first `spread` stand for all; the rest need only fit */
    int sample_count, spread;
    int largest_area, most_shown;
    double scale; /* from the tiles of the spread samples to those of all images */
    LIST(Estimate) known;
} LaneTrial;

typedef struct {
    Arena *arena;
    LaneTrial trials[STOCK_MAX_LIMBS];
    int lane_count;
} Designer;

static LaneTrial start_trial(const Layering *layering, int number, const HardImages *hard) {
    const Lane *lane = &layering->lanes[number];
    LaneTrial trial = {.lane = lane};
    int count = lane->images.bitmaps.count, largest = 0;
    if (!count) return trial;
    double sampled = 0, all = 0;
    trial.spread = min_int(count, SPREAD_SAMPLES);
    for (int i = 0; i < count; i++) {
        int area = bitmap_area(lane->images.bitmaps.items[i]);
        all += area;
        if (area > trial.largest_area) trial.largest_area = area, largest = i;
    }
    for (int i = 0; i < trial.spread; i++) {
        int image = (2 * i + 1) * count / (2 * trial.spread);
        trial.samples[trial.sample_count++] = image;
        sampled += bitmap_area(lane->images.bitmaps.items[image]);
    }
    trial.scale = all / sampled;
    if (count > trial.spread) trial.samples[trial.sample_count++] = largest;
    for (int i = 0; i < hard->count; i++)
        if (hard->items[i].lane == number)
            trial.samples[trial.sample_count++] = hard->items[i].image;
    for (int a = 0; a < layering->animation_count; a++)
        trial.most_shown = max_int(trial.most_shown, lane->shown[a]);
    return trial;
}

/* The blocks that the pages of one size hold, beside a clear one each. */
static int page_room(SizeMix mix, int size) {
    return mix.count[size] * (stock_page_blocks(size) - 1);
}

/* Covers within the image's even share of the pages if it can, as the real cut will. */
static StockCover trial_cover(Arena *arena, const LaneTrial *trial, int sample, SizeMix mix) {
    Block image = trial->lane->images.bitmaps.items[trial->samples[sample]];
    SizeMix share = mix;
    for (int size = 0; size < STOCK_SIZES && sample < trial->spread; size++) {
        int room = page_room(mix, size) * (sample + 1) / trial->most_shown -
                   page_room(mix, size) * sample / trial->most_shown;
        share.count[size] = min_int(mix.count[size], room);
    }
    StockCover cover = stock_cover(arena, image, share, TRIAL_BREADTH);
    if (cover.uncovered && memcmp(&share, &mix, sizeof mix) != 0)
        cover = stock_cover(arena, image, mix, TRIAL_BREADTH);
    return cover;
}

static Estimate estimate(Arena *arena, LaneTrial *trial, SizeMix mix) {
    for (int i = 0; i < trial->known.count; i++)
        if (!memcmp(&trial->known.items[i].mix, &mix, sizeof mix)) return trial->known.items[i];
    Estimate result = {.mix = mix};
    SizeMix used = {{0}};
    for (int sample = 0; sample < trial->sample_count; sample++) {
        StockCover cover = trial_cover(arena, trial, sample, mix);
        result.uncovered += cover.uncovered;
        if (sample >= trial->spread) continue;
        result.tiles += cover.tiles * trial->scale;
        for (int i = 0; i < cover.count; i++) used.count[cover.sprites[i].size]++;
    }
    for (int size = 0; size < STOCK_SIZES; size++)
        if (used.count[size])
            result.page_load = fmax(result.page_load, (double)used.count[size] * trial->most_shown /
                                                          (trial->spread * page_room(mix, size)));
    return *PUSH(arena, &trial->known) = result;
}

/* Lower is better: first the pixels left out, then the limit that is furthest passed. */
static double cost(Designer *designer, const StockDesign *design) {
    const double per_pixel = 1000, tie_break = 0.05;
    double tiles = 0, page_load = 0, uncovered = 0;
    for (int lane = 0; lane < designer->lane_count; lane++) {
        Estimate one = estimate(designer->arena, &designer->trials[lane], design->lanes[lane]);
        tiles += one.tiles / STOCK_MAX_TILES;
        page_load = fmax(page_load, one.page_load);
        uncovered += one.uncovered;
    }
    return uncovered * per_pixel + fmax(tiles, page_load > 1 ? page_load : 0) + tiles * tie_break;
}

/* Starts from 8x8 limbs and enlarges them, keeping a spread of sizes, until they have the area. */
static SizeMix first_mix(int limbs, int area) {
    enum { SMALL, WIDE, TALL, SQUARE, LARGE };
    SizeMix mix = {{limbs}};
    int *count = mix.count, few = limbs / 5;
    while (size_mix_tiles(mix) * STOCK_TILE_BYTES < area * FIRST_SLACK && count[LARGE] < limbs) {
        int fewer_halves = count[WIDE] <= count[TALL] ? WIDE : TALL;
        int more_halves = WIDE + TALL - fewer_halves;
        if (count[SMALL] > few && count[SMALL] >= count[WIDE] + count[TALL])
            count[SMALL]--, count[fewer_halves]++;
        else if (count[more_halves] > few || (count[more_halves] && !count[SQUARE]))
            count[more_halves]--, count[SQUARE]++;
        else if (count[SMALL] > few || !count[SQUARE])
            count[SMALL]--, count[SQUARE]++;
        else
            count[SQUARE]--, count[LARGE]++;
    }
    return mix;
}

/* Deals the limbs out one at a time, each to the lane with the most area for a limb. */
static StockDesign first_design(const Designer *designer, int in_all) {
    int limbs[STOCK_MAX_LIMBS] = {0};
    for (int dealt = 0; dealt < in_all; dealt++) {
        int neediest = 0;
        double most = 0;
        for (int lane = 0; lane < designer->lane_count; lane++) {
            double need = designer->trials[lane].largest_area / (limbs[lane] + 1e-9);
            if (need > most) most = need, neediest = lane;
        }
        limbs[neediest]++;
    }
    StockDesign design = {0};
    for (int lane = 0; lane < designer->lane_count; lane++)
        design.lanes[lane] = first_mix(limbs[lane], designer->trials[lane].largest_area);
    return design;
}

/* Gives one limb another size or lane, in the way that helps most. False if none helps. */
static bool improve(Designer *designer, StockDesign *design) {
    const StockDesign start = *design;
    double first = cost(designer, design), least = first;
    int kinds = designer->lane_count * STOCK_SIZES;
    for (int from = 0; from < kinds; from++) {
        if (!start.lanes[from / STOCK_SIZES].count[from % STOCK_SIZES]) continue;
        for (int to = 0; to < kinds; to++) {
            StockDesign changed = start;
            changed.lanes[from / STOCK_SIZES].count[from % STOCK_SIZES]--;
            changed.lanes[to / STOCK_SIZES].count[to % STOCK_SIZES]++;
            double changed_cost = cost(designer, &changed);
            if (changed_cost < least) least = changed_cost, *design = changed;
        }
    }
    return least < first;
}

StockDesign stock_design(Arena *arena, const Layering *layering, int limbs,
                         const HardImages *hard) {
    Designer designer = {.arena = arena_child(arena), .lane_count = layering->lane_count};
    for (int lane = 0; lane < layering->lane_count; lane++)
        designer.trials[lane] = start_trial(layering, lane, hard);
    StockDesign design = first_design(&designer, limbs);
    while (improve(&designer, &design)) continue;
    arena_destroy(designer.arena);
    return design;
}

bool stock_design_one_limb(const Layering *layering, StockDesign *design) {
    const BitmapSet *images = &layering->lanes[0].images;
    int width = 0, height = 0;
    for (int i = 0; i < images->bitmaps.count; i++) {
        width = max_int(width, images->bitmaps.items[i].width);
        height = max_int(height, images->bitmaps.items[i].height);
    }
    *design = (StockDesign){0};
    for (int size = 0; size < STOCK_SIZES; size++) {
        if (width > stock_width(size) || height > stock_height(size)) continue;
        design->lanes[0].count[size] = 1;
        return true;
    }
    return false;
}
