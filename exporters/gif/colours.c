#include "exporters/gif/colours.h"

#include "base/intern.h"
#include "base/maths.h"

#include <limits.h>
#include <string.h>

enum { HALF_ALPHA = 128, CELL_BITS = 6, CELLS = 1 << 3 * CELL_BITS, CHANNELS = 3 };

/* The pixels whose colours agree in the top CELL_BITS of each channel. */
typedef struct {
    double count, sum[CHANNELS];
    int entry; /* 0 until it is known */
} ColourCell;

/* A run of Reducer.used that will become one colour. */
typedef struct {
    int first, end, widest;
    double mean[CHANNELS], error;
} Box;

struct Reducer {
    Arena *arena;
    ColourCell *cells;
    LIST(int) used;
    ColourTable table;
};

static Rgba clear_or_solid(Rgba pixel) {
    return pixel.a < HALF_ALPHA ? (Rgba){0} : (Rgba){pixel.r, pixel.g, pixel.b, UINT8_MAX};
}

bool colours_index_exactly(Arena *arena, Image image, ColourTable *table, uint8_t *indices) {
    Interner seen = {.arena = arena};
    for (int i = 0, entry = 0; i < image.width * image.height; i++) {
        Rgba colour = clear_or_solid(image.pixels[i]);
        if (!i || memcmp(&colour, &table->entries[entry], sizeof colour) != 0)
            entry = intern_add(&seen, &colour, sizeof colour);
        if (entry == GIF_COLOURS) return false;
        table->entries[entry] = colour;
        indices[i] = (uint8_t)entry;
    }
    table->count = seen.keys.count;
    return true;
}

Reducer *reducer_create(Arena *arena) {
    Reducer *reducer = NEW(arena, Reducer);
    reducer->arena = arena;
    reducer->cells = NEW_ARRAY(arena, ColourCell, CELLS);
    return reducer;
}

static int cell_of(Rgba pixel) {
    int dropped = 8 - CELL_BITS;
    return ((pixel.r >> dropped) << CELL_BITS | pixel.g >> dropped) << CELL_BITS |
           pixel.b >> dropped;
}

void reducer_learn(Reducer *reducer, Image image) {
    for (int i = 0; i < image.width * image.height; i++) {
        Rgba pixel = image.pixels[i];
        if (pixel.a < HALF_ALPHA) continue;
        ColourCell *cell = &reducer->cells[cell_of(pixel)];
        if (cell->count == 0) *PUSH(reducer->arena, &reducer->used) = cell_of(pixel);
        cell->count++;
        cell->sum[0] += pixel.r;
        cell->sum[1] += pixel.g;
        cell->sum[2] += pixel.b;
    }
}

static Box measure_box(const Reducer *reducer, int first, int end) {
    Box box = {.first = first, .end = end};
    for (int channel = 0; channel < CHANNELS && end > first; channel++) {
        double count = 0, sum = 0, squares = 0;
        for (int i = first; i < end; i++) {
            const ColourCell *cell = &reducer->cells[reducer->used.items[i]];
            count += cell->count;
            sum += cell->sum[channel];
            squares += cell->sum[channel] * cell->sum[channel] / cell->count;
        }
        box.mean[channel] = sum / count;
        double error = end - first > 1 ? squares - sum * sum / count : 0;
        if (error <= box.error) continue;
        box.error = error;
        box.widest = channel;
    }
    return box;
}

/* Cuts `box` at the mean of its widest channel, and returns the upper part. */
static Box cut_box(Reducer *reducer, Box *box) {
    int *used = reducer->used.items, middle = box->first;
    for (int i = box->first; i < box->end; i++) {
        int number = used[i];
        const ColourCell *cell = &reducer->cells[number];
        if (cell->sum[box->widest] > box->mean[box->widest] * cell->count) continue;
        used[i] = used[middle];
        used[middle++] = number;
    }
    Box upper = measure_box(reducer, middle, box->end);
    *box = measure_box(reducer, box->first, middle);
    return upper;
}

static void make_table(Reducer *reducer) {
    Box boxes[GIF_COLOURS - 1] = {measure_box(reducer, 0, reducer->used.count)};
    int count = 1;
    while (count < COUNT_OF(boxes)) {
        Box *worst = boxes;
        for (int i = 1; i < count; i++)
            if (boxes[i].error > worst->error) worst = &boxes[i];
        if (worst->error < 1) break;
        boxes[count++] = cut_box(reducer, worst);
    }
    /* Entry 0 stays clear. */
    reducer->table.count = count + 1;
    for (int i = 0; i < count; i++)
        reducer->table.entries[i + 1] =
            (Rgba){(uint8_t)lround(boxes[i].mean[0]), (uint8_t)lround(boxes[i].mean[1]),
                   (uint8_t)lround(boxes[i].mean[2]), UINT8_MAX};
}

static int nearest_entry(const ColourTable *table, Rgba pixel) {
    int nearest = 1, least = INT_MAX;
    for (int i = 1; i < table->count; i++) {
        Rgba entry = table->entries[i];
        int r = entry.r - pixel.r, g = entry.g - pixel.g, b = entry.b - pixel.b;
        int distance = r * r + g * g + b * b;
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

void reducer_index(Reducer *reducer, Image image, ColourTable *table, uint8_t *indices) {
    if (!reducer->table.count) make_table(reducer);
    *table = reducer->table;
    for (int i = 0; i < image.width * image.height; i++) {
        Rgba pixel = image.pixels[i];
        ColourCell *cell = &reducer->cells[cell_of(pixel)];
        if (pixel.a >= HALF_ALPHA && !cell->entry) cell->entry = nearest_entry(table, pixel);
        indices[i] = (uint8_t)(pixel.a < HALF_ALPHA ? 0 : cell->entry);
    }
}
