#include "scene/tint.h"

#include <stdlib.h>

enum { FULL = 255, RED = 16, GREEN = 8, BLUE = 0 };

static int level_of(double factor) {
    return factor >= 1 ? FULL : factor > 0 ? (int)(factor * FULL + 0.5) : 0;
}

int tint_pack(Tint tint) {
    return level_of(tint.r) << RED | level_of(tint.g) << GREEN | level_of(tint.b) << BLUE;
}

static int channel(int tint, int shift) {
    return tint >> shift & FULL;
}

static int tint_distance(int a, int b) {
    int most = 0;
    for (int shift = BLUE; shift <= RED; shift += GREEN)
        most = max_int(most, abs(channel(a, shift) - channel(b, shift)));
    return most;
}

/* The image's own colours come first, and then whichever tint has the most squared error. */
static double urgency(const TintUse *use) {
    return use->wanted == UNTINTED ? INFINITY : (double)use->ticks * use->error * use->error;
}

void tints_choose(Arena *scratch, TintUse *uses, int count, int file_count) {
    for (int i = 0; i < count; i++) uses[i].error = FULL + 1;
    for (int step = 0; step < TINT_MAX_STEPS; step++) {
        const TintUse **added = NEW_ARRAY(scratch, const TintUse *, file_count);
        bool is_done = true;
        for (int i = 0; i < count; i++) {
            const TintUse *use = &uses[i], *rival = added[use->file];
            if (use->error <= TINT_TOLERANCE) continue;
            if (!rival || urgency(use) > urgency(rival)) added[use->file] = use;
            is_done = false;
        }
        if (is_done) return;
        for (int i = 0; i < count; i++) {
            const TintUse *other = added[uses[i].file];
            if (!other || tint_distance(uses[i].wanted, other->wanted) >= uses[i].error) continue;
            uses[i].shown = other->wanted;
            uses[i].error = tint_distance(uses[i].wanted, other->wanted);
        }
    }
}

static uint8_t scaled(uint8_t value, int tint, int shift) {
    return (uint8_t)((value * channel(tint, shift) + FULL / 2) / FULL);
}

Image image_tinted(Arena *arena, const Image *image, int tint) {
    Image tinted = image_create(arena, image->width, image->height);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        Rgba pixel = image->pixels[i];
        tinted.pixels[i] = (Rgba){scaled(pixel.r, tint, RED), scaled(pixel.g, tint, GREEN),
                                  scaled(pixel.b, tint, BLUE), pixel.a};
    }
    return tinted;
}
