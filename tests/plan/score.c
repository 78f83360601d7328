#include "score.h"

#include <math.h>

enum { SOLID_ENOUGH = 251 };

static double squared_distance(Rgba a, Rgba b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

static double over(int ground, int channel, int alpha) {
    return ground + (channel - ground) * alpha / 255.0;
}

static void add_error(Score *score, Rgba shown, Rgba ideal) {
    const int channels[3][2] = {{shown.r, ideal.r}, {shown.g, ideal.g}, {shown.b, ideal.b}};
    for (int ground = 0; ground <= 255; ground += 255) {
        for (int c = 0; c < 3; c++) {
            double error =
                over(ground, channels[c][0], shown.a) - over(ground, channels[c][1], ideal.a);
            score->squared_error += error * error;
            score->samples++;
        }
    }
}

static void add_edge(Score *score, const Rgba *shown, const Rgba *ideal, int step) {
    if (shown->a < SOLID_ENOUGH || ideal->a < SOLID_ENOUGH || shown[step].a < SOLID_ENOUGH ||
        ideal[step].a < SOLID_ENOUGH)
        return;
    score->shown_edges += squared_distance(*shown, shown[step]);
    score->ideal_edges += squared_distance(*ideal, ideal[step]);
}

void score_add(Score *score, Image shown, Image ideal) {
    for (int y = 0, at = 0; y < shown.height; y++) {
        for (int x = 0; x < shown.width; x++, at++) {
            const Rgba *ours = &shown.pixels[at], *theirs = &ideal.pixels[at];
            if (!ours->a && !theirs->a) continue;
            add_error(score, *ours, *theirs);
            if (x + 1 < shown.width) add_edge(score, ours, theirs, 1);
            if (y + 1 < shown.height) add_edge(score, ours, theirs, shown.width);
        }
    }
}

double score_psnr(const Score *score) {
    if (score->squared_error == 0) return INFINITY;
    return 10 * log10(255.0 * 255.0 * score->samples / score->squared_error);
}

double score_sharpness(const Score *score) {
    return score->ideal_edges > 0 ? score->shown_edges / score->ideal_edges : 1;
}
