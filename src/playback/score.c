#include "playback/score.h"

#include "base/logarithms.h"
#include "base/maths.h"

#include <math.h>

enum {
    FAINTEST_SEEN = 9, /* in alpha, like the next */
    SOLID_ENOUGH = 251,
    HALF_COLOUR_STEP = 4
};

static double square(double value) {
    return value * value;
}

/* A pixel's colour over black. */
typedef struct {
    double r, g, b;
} Light;

static Light light_between(Rgba from, Rgba to) {
    return (Light){(to.r * to.a - from.r * from.a) / 255.0, (to.g * to.a - from.g * from.a) / 255.0,
                   (to.b * to.a - from.b * from.a) / 255.0};
}

static double energy(Light light, double offset) {
    return square(light.r + offset) + square(light.g + offset) + square(light.b + offset);
}

/* Over black and over white: over grey alone, a grey halo would pass for a soft edge. */
static double mean_squared_difference(Rgba from, Rgba to) {
    Light light = light_between(from, to);
    return (energy(light, 0) + energy(light, from.a - to.a)) / 6;
}

static bool either_is_seen(Rgba a, Rgba b) {
    return a.a >= FAINTEST_SEEN || b.a >= FAINTEST_SEEN;
}

static void add_edge(Score *score, const Rgba *shown, const Rgba *ideal, int step) {
    if (shown->a < SOLID_ENOUGH || ideal->a < SOLID_ENOUGH || shown[step].a < SOLID_ENOUGH ||
        ideal[step].a < SOLID_ENOUGH)
        return;
    /* Without this, a plain silhouette would divide nothing by nothing. */
    double least = 3 * square(HALF_COLOUR_STEP);
    score->shown_edges += least + energy(light_between(*shown, shown[step]), 0);
    score->ideal_edges += least + energy(light_between(*ideal, ideal[step]), 0);
}

void score_add(Score *score, Image shown, Image ideal) {
    for (int y = 0, at = 0; y < shown.height; y++) {
        for (int x = 0; x < shown.width; x++, at++) {
            const Rgba *ours = &shown.pixels[at], *theirs = &ideal.pixels[at];
            if (!either_is_seen(*ours, *theirs)) continue;
            score->squared_error += mean_squared_difference(*ours, *theirs);
            score->samples++;
            if (x + 1 < shown.width) add_edge(score, ours, theirs, 1);
            if (y + 1 < shown.height) add_edge(score, ours, theirs, shown.width);
        }
    }
}

static double squared_change(const Image ticks[2], int x, int y) {
    int at = y * ticks[0].width + x;
    Rgba before = ticks[0].pixels[at], after = ticks[1].pixels[at];
    return before.a || after.a ? mean_squared_difference(before, after) : 0;
}

static double greatest_change_around(const Image ticks[2], int x, int y) {
    Rect around = rect_intersection((Rect){x - 1, y - 1, x + 2, y + 2},
                                    (Rect){0, 0, ticks[0].width, ticks[0].height});
    double greatest = 0;
    for (int row = around.top; row < around.bottom; row++)
        for (int column = around.left; column < around.right; column++)
            greatest = fmax(greatest, squared_change(ticks, column, row));
    return sqrt(greatest);
}

void score_add_step(Score *score, const Image shown[2], const Image ideal[2]) {
    for (int y = 0, at = 0; y < ideal[0].height; y++) {
        for (int x = 0; x < ideal[0].width; x++, at++) {
            score->step_pixels += either_is_seen(ideal[0].pixels[at], ideal[1].pixels[at]);
            double change = sqrt(squared_change(shown, x, y));
            if (change > 0)
                score->squared_shimmer +=
                    square(fmax(0, change - greatest_change_around(ideal, x, y)));
        }
    }
}

void score_merge(Score *total, const Score *part) {
    total->squared_error += part->squared_error;
    total->samples += part->samples;
    total->shown_edges += part->shown_edges;
    total->ideal_edges += part->ideal_edges;
    total->squared_shimmer += part->squared_shimmer;
    total->step_pixels += part->step_pixels;
}

static double decibels(double squared_error, double count) {
    return squared_error > 0 ? 10 * portable_log10(square(255) * count / squared_error) : INFINITY;
}

double score_psnr(const Score *score) {
    return decibels(score->squared_error, score->samples);
}

double score_sharpness(const Score *score) {
    return score->ideal_edges > 0 ? score->shown_edges / score->ideal_edges : 1;
}

double score_calm(const Score *score) {
    return decibels(score->squared_shimmer, score->step_pixels);
}
