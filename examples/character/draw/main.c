/* draw-fenn EXAMPLES: writes the example character, and the game's acorn and boss, under that
 * folder. */
#include "base/file.h"
#include "base/maths.h"
#include "boss.h"
#include "exporters/png/png.h"
#include "scml.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Report *report;
    const char *folder;
} Job;

enum { EVERYDAY, FROST, KNIGHT, OUTFIT_COUNT };
enum { SAMPLE_RATE = 16000, SWISH_SAMPLES = 2400 };

static bool save(const Job *job, const char *subfolder, const char *name, Bytes contents) {
    char *path = arena_printf(job->arena, "%s/%s/%s", job->folder, subfolder, name);
    char *parent = arena_strndup(job->arena, path, (size_t)(strrchr(path, '/') - path));
    return file_make_folder(job->arena, parent, job->report) &&
           file_write(job->arena, path, contents, job->report);
}

/* Noise that swells, brightens and fades, as an 8-bit WAV. */
static Bytes swish(Arena *arena) {
    Buffer out = {.arena = arena};
    buffer_puts(&out, "RIFF");
    buffer_u32(&out, 36 + SWISH_SAMPLES);
    buffer_puts(&out, "WAVEfmt ");
    /* The chunk's size, mono PCM, samples and bytes a second, and one byte of 8 bits a sample. */
    const uint32_t format[] = {16, 1 | 1 << 16, SAMPLE_RATE, SAMPLE_RATE, 1 | 8 << 16};
    for (int i = 0; i < COUNT_OF(format); i++) buffer_u32(&out, format[i]);
    buffer_puts(&out, "data");
    buffer_u32(&out, SWISH_SAMPLES);
    uint32_t noise = 1;
    float level = 0;
    for (int i = 0; i < SWISH_SAMPLES; i++) {
        float t = (float)i / SWISH_SAMPLES, swell = 4 * t * (1 - t);
        noise = noise * 1664525 + 1013904223;
        level += ((float)(noise >> 24) - 128 - level) * swell / 2;
        buffer_u8(&out, 128 + round_int(level * swell * 0.9F));
    }
    return buffer_bytes(&out);
}

static Outfit paint_outfit(Arena *arena, const char *name, const Drawing drawings[ART_COUNT]) {
    Outfit outfit = {.name = name};
    for (int art = 0; art < ART_COUNT; art++) {
        if (!drawings[art].name) continue;
        outfit.files[art].path = arena_printf(arena, "%s/%s.png", name, drawings[art].name);
        outfit.files[art].painting = paint(arena, drawings[art].layers);
    }
    return outfit;
}

static Outfit frosted_outfit(Arena *arena) {
    Outfit outfit = paint_outfit(arena, "frost", everyday_outfit);
    for (int art = 0; art < ART_COUNT; art++) {
        Image image = outfit.files[art].painting.image;
        for (int i = 0; i < image.width * image.height; i++)
            image.pixels[i] = frost_colour(image.pixels[i]);
    }
    return outfit;
}

static bool draw_boss(const Job *job) {
    Painting paintings[BOSS_ART_COUNT];
    for (int art = 0; art < BOSS_ART_COUNT; art++) {
        paintings[art] = paint(job->arena, boss_drawings[art].layers);
        const char *name = arena_printf(job->arena, "%s.png", boss_drawings[art].name);
        if (!save(job, "game/gnarl", name, encode_png(job->arena, paintings[art].image)))
            return false;
    }
    return save(job, "game/gnarl", "gnarl.scml", boss_scml(job->arena, paintings));
}

static bool draw_everything(void *context) {
    const Job *job = context;
    Arena *arena = job->arena;
    const Outfit outfits[OUTFIT_COUNT] = {[EVERYDAY] =
                                              paint_outfit(arena, "everyday", everyday_outfit),
                                          [FROST] = frosted_outfit(arena),
                                          [KNIGHT] = paint_outfit(arena, "knight", knight_outfit)};
    for (const Outfit *outfit = outfits; outfit < outfits + OUTFIT_COUNT; outfit++)
        for (int art = 0; art < ART_COUNT; art++)
            if (outfit->files[art].path &&
                !save(job, "character", outfit->files[art].path,
                      encode_png(arena, outfit->files[art].painting.image)))
                return false;
    return draw_boss(job) && save(job, "character", SWISH_PATH, swish(arena)) &&
           save(job, "character", "fenn.scml", scml_write(arena, outfits, OUTFIT_COUNT)) &&
           save(job, "game", "acorn.png",
                encode_png(arena, paint(arena, acorn_drawing.layers).image));
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: draw-fenn EXAMPLES_FOLDER\n", stderr);
        return 2;
    }
    Job job = {arena_create(), s2s_report_create(), argv[1]};
    bool drawn = job.arena && job.report && report_guard(job.report, draw_everything, &job);
    for (size_t i = 0; job.report && i < s2s_report_count(job.report); i++)
        fprintf(stderr, "draw-fenn: %s\n", s2s_report_message(job.report, i)->text);
    s2s_report_destroy(job.report);
    arena_destroy(job.arena);
    return !drawn;
}
