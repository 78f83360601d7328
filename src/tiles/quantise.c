#include "tiles/quantise.h"

#include "base/maths.h"

enum { CHANNELS = 3, LEVELS = 32 };

/* A run of swatches, and the best plane to cut it along. */
typedef struct {
    int first, end;
    int channel, level; /* levels up to this one go first */
    double gain;
} Box;

typedef struct {
    double weight, sums[CHANNELS];
} Mass;

static int level_of(uint16_t colour, int channel) {
    return colour >> 5 * channel & (LEVELS - 1);
}

Tally tally_create(Arena *arena) {
    return (Tally){arena, .positions = NEW_ARRAY(arena, uint16_t, RGB555_COLOURS)};
}

Histogram tally_take(Tally *tally) {
    Histogram taken = tally->histogram;
    for (int i = 0; i < taken.count; i++) tally->positions[taken.items[i].colour] = 0;
    tally->histogram = (Histogram){0};
    return taken;
}

void entries_add(Entries *entries, uint16_t colour) {
    for (int c = 0; c < CHANNELS; c++)
        entries->channels[c][entries->count] = (int16_t)level_of(colour, c);
    entries->count++;
}

uint16_t entries_colour(const Entries *entries, int index) {
    return (uint16_t)(entries->channels[0][index] | entries->channels[1][index] << 5 |
                      entries->channels[2][index] << 10);
}

int entries_nearest(const Entries *entries, uint16_t colour, int *distance) {
    int16_t distances[PALETTE_ENTRIES], least = INT16_MAX;
    const int16_t red = (int16_t)level_of(colour, 0), green = (int16_t)level_of(colour, 1),
                  blue = (int16_t)level_of(colour, 2);
    for (int i = 0; i < entries->count; i++) {
        int16_t r = entries->channels[0][i] - red, g = entries->channels[1][i] - green,
                b = entries->channels[2][i] - blue;
        distances[i] = (int16_t)(r * r + g * g + b * b);
        least = distances[i] < least ? distances[i] : least;
    }
    int nearest = 0;
    while (nearest + 1 < entries->count && distances[nearest] != least) nearest++;
    if (distance) *distance = least;
    return nearest;
}

static void mass_add(Mass *mass, Swatch swatch) {
    mass->weight += swatch.weight;
    for (int c = 0; c < CHANNELS; c++)
        mass->sums[c] += (double)swatch.weight * level_of(swatch.colour, c);
}

static Mass mass_sum(Mass a, Mass b, double sign) {
    a.weight += sign * b.weight;
    for (int c = 0; c < CHANNELS; c++) a.sums[c] += sign * b.sums[c];
    return a;
}

/* The squared error that a mass saves by having a mean of its own, rather than black. */
static double mass_merit(Mass mass) {
    return (mass.sums[0] * mass.sums[0] + mass.sums[1] * mass.sums[1] +
            mass.sums[2] * mass.sums[2]) /
           mass.weight;
}

static Box box_over(const Swatch *swatches, int first, int end) {
    Box box = {first, end, .gain = -1};
    Mass slices[CHANNELS][LEVELS] = {{{0}}}, whole = {0};
    uint32_t used[CHANNELS] = {0}; /* a bit for each level that has any weight */
    for (int i = first; i < end; i++) {
        Mass own = {0};
        mass_add(&own, swatches[i]);
        whole = mass_sum(whole, own, 1);
        for (int c = 0; c < CHANNELS; c++) {
            int level = level_of(swatches[i].colour, c);
            slices[c][level] = mass_sum(slices[c][level], own, 1);
            used[c] |= (uint32_t)(own.weight > 0) << level;
        }
    }
    for (int c = 0; c < CHANNELS; c++) {
        Mass below = {0};
        for (uint32_t rest = used[c]; rest & (rest - 1); rest &= rest - 1) {
            int level = __builtin_ctz(rest);
            below = mass_sum(below, slices[c][level], 1);
            double gain =
                mass_merit(below) + mass_merit(mass_sum(whole, below, -1)) - mass_merit(whole);
            if (gain > box.gain) box = (Box){first, end, c, level, gain};
        }
    }
    return box;
}

static int cut_boxes(Swatch *swatches, int count, Box *boxes, int most) {
    int box_count = 1;
    boxes[0] = box_over(swatches, 0, count);
    while (box_count < most) {
        int best = 0;
        for (int i = 1; i < box_count; i++)
            if (boxes[i].gain > boxes[best].gain) best = i;
        Box box = boxes[best];
        if (box.gain < 0) break;
        int middle = box.first;
        for (int i = box.first; i < box.end; i++) {
            if (level_of(swatches[i].colour, box.channel) > box.level) continue;
            Swatch moved = swatches[i];
            swatches[i] = swatches[middle];
            swatches[middle++] = moved;
        }
        boxes[best] = box_over(swatches, box.first, middle);
        boxes[box_count++] = box_over(swatches, middle, box.end);
    }
    return box_count;
}

static Entries entries_from(const Mass *masses, int count) {
    Entries entries = {0};
    for (const Mass *mass = masses; mass < masses + count; mass++) {
        if (mass->weight <= 0) continue;
        uint16_t colour = 0;
        int distance = 1;
        for (int c = 0; c < CHANNELS; c++)
            colour |= (uint16_t)((int)(mass->sums[c] / mass->weight + 0.5) << 5 * c);
        if (entries.count) entries_nearest(&entries, colour, &distance);
        if (distance) entries_add(&entries, colour);
    }
    return entries;
}

static Entries refine(const Entries *entries, const Histogram *histogram) {
    Mass masses[PALETTE_ENTRIES] = {{0}};
    for (int i = 0; i < histogram->count; i++)
        mass_add(&masses[entries_nearest(entries, histogram->items[i].colour, NULL)],
                 histogram->items[i]);
    return entries_from(masses, entries->count);
}

Entries quantise(Arena *arena, const Histogram *histogram, int most, int refinements) {
    Entries entries = {0};
    if (histogram->count <= most) {
        for (int i = 0; i < histogram->count; i++)
            entries_add(&entries, histogram->items[i].colour);
        return entries;
    }
    Arena *scratch = arena_child(arena);
    Swatch *swatches = arena_copy(scratch, histogram->items, histogram->count, sizeof(Swatch));
    Box boxes[PALETTE_ENTRIES];
    Mass masses[PALETTE_ENTRIES] = {{0}};
    int count = cut_boxes(swatches, histogram->count, boxes, most);
    for (int b = 0; b < count; b++)
        for (int i = boxes[b].first; i < boxes[b].end; i++) mass_add(&masses[b], swatches[i]);
    arena_destroy(scratch);
    entries = entries_from(masses, count);
    for (int step = 0; step < refinements; step++) entries = refine(&entries, histogram);
    return entries;
}

static double entries_error(const Entries *entries, const Histogram *histogram) {
    double error = 0;
    for (int i = 0; i < histogram->count; i++) {
        int distance;
        entries_nearest(entries, histogram->items[i].colour, &distance);
        error += (double)distance * histogram->items[i].weight;
    }
    return error;
}

/* k-means alone stays near where it started, and a new start forgets what k-means had found. */
void entries_improve(Arena *arena, Entries *entries, const Histogram *histogram, int most) {
    Entries fresh = quantise(arena, histogram, most, 2);
    if (entries->count) *entries = refine(entries, histogram);
    if (!entries->count || entries_error(&fresh, histogram) <= entries_error(entries, histogram))
        *entries = fresh;
}
