#include "targets/geds/limbs/design.h"

#include "targets/geds/limbs/cover.h"

#include <string.h>

enum { SPREAD_SAMPLES = 3, MOST_SAMPLES = SPREAD_SAMPLES + 1 + STOCK_MAX_HARD_IMAGES };
enum { TRIAL_BREADTH = 2 };
/* The first guess has limbs of this many times the area of the largest image. */
static const double FIRST_SLACK = 1.7;

/* What a mix is expected to cost a layer. */
typedef struct {
    SizeMix mix;
    double tiles;
    double page_load; /* of the fullest page: 1 is full */
    int uncovered;
} Estimate;

typedef struct {
    const Layer *layer;
    int samples[MOST_SAMPLES]; /* the first `spread` stand for all; the rest need only fit */
    int sample_count, spread;
    int largest_area, most_shown;
    double scale; /* from the tiles of the spread samples to those of all images */
    LIST(Estimate) known;
} LayerTrial;

typedef struct {
    Arena *arena;
    LayerTrial trials[STOCK_MAX_LIMBS];
    int layer_count;
} Designer;

static LayerTrial start_trial(const Layering *layering, int number, const HardImages *hard) {
    const Layer *layer = &layering->layers[number];
    LayerTrial trial = {.layer = layer};
    int count = layer->images.bitmaps.count, largest = 0;
    if (!count) return trial;
    double sampled = 0, all = 0;
    trial.spread = min_int(count, SPREAD_SAMPLES);
    for (int i = 0; i < count; i++) {
        int area = bitmap_area(layer->images.bitmaps.items[i]);
        all += area;
        if (area > trial.largest_area) trial.largest_area = area, largest = i;
    }
    for (int i = 0; i < trial.spread; i++) {
        int image = (2 * i + 1) * count / (2 * trial.spread);
        trial.samples[trial.sample_count++] = image;
        sampled += bitmap_area(layer->images.bitmaps.items[image]);
    }
    trial.scale = all / sampled;
    if (count > trial.spread) trial.samples[trial.sample_count++] = largest;
    for (int i = 0; i < hard->count; i++)
        if (hard->items[i].layer == number)
            trial.samples[trial.sample_count++] = hard->items[i].image;
    for (int a = 0; a < layering->animation_count; a++)
        trial.most_shown = max_int(trial.most_shown, layer->shown[a]);
    return trial;
}

/* Covers within the image's even share of the pages if it can, as `stock_cut` will. */
static StockCover trial_cover(Arena *arena, const LayerTrial *trial, int sample, SizeMix mix) {
    Block image = trial->layer->images.bitmaps.items[trial->samples[sample]];
    SizeMix share = mix;
    for (int size = 0; size < STOCK_SIZES && sample < trial->spread; size++) {
        int room = size_mix_room(mix, size) * (sample + 1) / trial->most_shown -
                   size_mix_room(mix, size) * sample / trial->most_shown;
        share.count[size] = min_int(mix.count[size], room);
    }
    return stock_cover_sparingly(arena, image, share, mix, TRIAL_BREADTH);
}

static Estimate estimate(Arena *arena, LayerTrial *trial, SizeMix mix) {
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
            result.page_load =
                fmax(result.page_load, (double)used.count[size] * trial->most_shown /
                                           (trial->spread * size_mix_room(mix, size)));
    return *PUSH(arena, &trial->known) = result;
}

/* Lower is better: first the pixels left out, then the limit that is furthest passed. */
static double cost(Designer *designer, const StockDesign *design) {
    const double per_pixel = 1000, tie_break = 0.05;
    double tiles = 0, page_load = 0, uncovered = 0;
    for (int layer = 0; layer < designer->layer_count; layer++) {
        Estimate one = estimate(designer->arena, &designer->trials[layer], design->layers[layer]);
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
    while (size_mix_tiles(mix) * TILE_PIXELS < area * FIRST_SLACK && count[LARGE] < limbs) {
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

/* Gives out the limbs one at a time, each to the layer with the most area for each that it has. */
static StockDesign first_design(const Designer *designer, int in_all) {
    int limbs[STOCK_MAX_LIMBS] = {0};
    for (int dealt = 0; dealt < in_all; dealt++) {
        int neediest = 0;
        double most = 0;
        for (int layer = 0; layer < designer->layer_count; layer++) {
            double need = designer->trials[layer].largest_area / (limbs[layer] + 1e-9);
            if (need > most) most = need, neediest = layer;
        }
        limbs[neediest]++;
    }
    StockDesign design = {0};
    for (int layer = 0; layer < designer->layer_count; layer++)
        design.layers[layer] = first_mix(limbs[layer], designer->trials[layer].largest_area);
    return design;
}

/* Gives one limb another size or layer, in the way that helps most. False if none helps. */
static bool improve(Designer *designer, StockDesign *design) {
    const StockDesign start = *design;
    double first = cost(designer, design), least = first;
    int kinds = designer->layer_count * STOCK_SIZES;
    for (int from = 0; from < kinds; from++) {
        if (!start.layers[from / STOCK_SIZES].count[from % STOCK_SIZES]) continue;
        for (int to = 0; to < kinds; to++) {
            StockDesign changed = start;
            changed.layers[from / STOCK_SIZES].count[from % STOCK_SIZES]--;
            changed.layers[to / STOCK_SIZES].count[to % STOCK_SIZES]++;
            double changed_cost = cost(designer, &changed);
            if (changed_cost < least) least = changed_cost, *design = changed;
        }
    }
    return least < first;
}

StockDesign stock_design(Arena *arena, const Layering *layering, int limbs,
                         const HardImages *hard) {
    Designer designer = {.arena = arena_child(arena), .layer_count = layering->layer_count};
    for (int layer = 0; layer < layering->layer_count; layer++)
        designer.trials[layer] = start_trial(layering, layer, hard);
    StockDesign design = first_design(&designer, limbs);
    while (improve(&designer, &design)) continue;
    arena_destroy(designer.arena);
    return design;
}
