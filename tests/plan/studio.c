#include "studio.h"

#include "raster/ideal.h"
#include "targets/targets.h"

#include <string.h>

const Rect studio_view = {-96, -96, 96, 96};

void studio_clear(Studio *studio) {
    studio->scene = (Scene){.path = "studio.scml", .scale = 0.5, .vocabulary.entity = "puppet"};
    studio->options = options_default();
    studio->options.threads = 1;
}

int studio_setup(void **state) {
    Arena *arena = arena_create();
    if (!arena) return -1;
    Studio *studio = *state = NEW(arena, Studio);
    studio->arena = arena;
    studio_clear(studio);
    return 0;
}

int studio_teardown(void **state) {
    Studio *studio = *state;
    s2s_report_destroy(studio->report);
    arena_destroy(studio->arena);
    return 0;
}

int random_int(uint32_t *seed, int least, int most) {
    uint32_t bits = *seed += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return least + (int)((bits >> 8) % (uint32_t)(most - least + 1));
}

float random_float(uint32_t *seed, float least, float most) {
    return least + (most - least) * (float)random_int(seed, 0, 10000) / 10000;
}

int art_from(Studio *studio, Image image) {
    int number = studio->scene.arts.count;
    *PUSH(studio->arena, &studio->scene.images) =
        (SceneImage){arena_printf(studio->arena, "%d.png", number), image};
    PUSH(studio->arena, &studio->scene.arts)->image = number;
    return number;
}

int art_solid(Studio *studio, int width, int height, Rgba colour) {
    Image image = image_create(studio->arena, width, height);
    for (int i = 0; i < width * height; i++) image.pixels[i] = colour;
    return art_from(studio, image);
}

int art_speckled(Studio *studio, int width, int height, int colours, uint32_t seed) {
    enum { SCATTER = 7919 }; /* odd, so no two multiples are one 15-bit colour */
    Image image = image_create(studio->arena, width, height);
    unsigned first = seed * 1000;
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = rgba_from_rgb555((first + random_int(&seed, 1, colours)) * SCATTER);
    return art_from(studio, image);
}

int art_shaded(Studio *studio, int width, int height, uint32_t seed) {
    Image image = image_create(studio->arena, width, height);
    int red = random_int(&seed, 0, 175), green = random_int(&seed, 0, 175);
    int blue = random_int(&seed, 0, 255);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float radius = hypotf((2.0F * x + 1) / width - 1, (2.0F * y + 1) / height - 1);
            float depth = (1 - radius) * min_int(width, height) / 2 + 0.5F;
            image.pixels[y * width + x] = (Rgba){red + 80 * x / width, green + 80 * y / height,
                                                 blue, clamp_int(round_int(depth * 255), 0, 255)};
        }
    }
    return art_from(studio, image);
}

Image art_image(const Studio *studio, int art) {
    return studio->scene.images.items[art].image;
}

uint32_t studio_skin(Studio *studio, int art, int other) {
    Names *skins = &studio->scene.vocabulary.skins;
    int skin = skins->count;
    *PUSH(studio->arena, skins) = arena_printf(studio->arena, "skin %d", skin);
    Art *dressed = &studio->scene.arts.items[art];
    if (!dressed->outfits) dressed->outfits = NEW_ARRAY(studio->arena, Outfit, SCENE_MAX_SKINS);
    dressed->outfits[dressed->outfit_count++] = (Outfit){.skin = skin, .image = other};
    return 1U << skin;
}

void studio_animate(Studio *studio, int ticks) {
    Arena *arena = studio->arena;
    Track track = {.name = arena_printf(arena, "clip %d", studio->scene.animations.count),
                   .ending = ENDING_LOOP,
                   .ticks = NEW_ARRAY(arena, TrackTick, ticks),
                   .tick_count = ticks};
    Pose *poses = NEW_ARRAY(arena, Pose, ticks);
    for (int tick = 0; tick < ticks; tick++) {
        poses[tick].instances = NEW_ARRAY(arena, LimbInstance, STUDIO_MOST_LIMBS);
        track.ticks[tick].kept = NEW_ARRAY(arena, TrackPoint, TRACK_MAX_IDS);
    }
    *PUSH(arena, &studio->scene.animations) = (SceneAnimation){poses, 60, .track = track};
}

LimbInstance *studio_put(Studio *studio, int tick, int limb, int art, Affine place) {
    Scene *scene = &studio->scene;
    for (int next = scene->limbs.count; next <= limb; next++)
        *PUSH(studio->arena, &scene->limbs) =
            (Limb){arena_printf(studio->arena, "limb %d", next), .kept = -1};
    Pose *pose = &scene->animations.items[scene->animations.count - 1].poses[tick];
    assert_true(pose->count < STUDIO_MOST_LIMBS);
    pose->instances[pose->count] = (LimbInstance){limb, art, place, 1};
    return &pose->instances[pose->count++];
}

void studio_keep(Studio *studio, int limb) {
    Names *kept = &studio->scene.vocabulary.kept;
    studio->scene.limbs.items[limb].kept = kept->count;
    *PUSH(studio->arena, kept) = studio->scene.limbs.items[limb].name;
}

Affine corner_at(float x, float y) {
    return (Affine){1, 0, 0, 1, x, y};
}

Affine turned(const Studio *studio, int art, float degrees, float x, float y) {
    Image image = art_image(studio, art);
    float cosine = (float)cos(degrees * M_PI / 180), sine = (float)sin(degrees * M_PI / 180);
    return affine_compose((Affine){cosine, -sine, sine, cosine, x, y},
                          corner_at(-image.width / 2.0F, -image.height / 2.0F));
}

static void assert_within_budget(const Studio *studio) {
    const Measurement *cost = &studio->cost;
    Budget budget = budget_resolve(&studio->options, studio->conversion.packed.streamed);
    if (studio_message(studio, "than the default --upload")) {
        assert_int_equal(studio->options.stream, CHOICE_AUTO);
        assert_int_equal(studio->options.budget.upload_kb, UNSET);
        budget.upload_bytes = studio->conversion.budget.upload_bytes;
    }
    assert_in_range(cost->worst.objs, 0, budget.objs);
    assert_in_range(cost->worst.matrices, 0, budget.matrices);
    assert_in_range(cost->worst.line_cycles, 0, budget.line_cycles);
    assert_in_range(cost->worst.upload_bytes, 0, budget.upload_bytes);
    assert_in_range(cost->worst.decode_time, 0, frame_percent_ticks(budget.decode_percent));
    assert_in_range(cost->vram_bytes, 0, budget.vram_bytes);
    if (budget.file_bytes) assert_in_range(studio->conversion.spr.size, 0, budget.file_bytes);
}

bool studio_try(Studio *studio) {
    s2s_report_destroy(studio->report);
    studio->report = s2s_report_create();
    if (!convert_scene(studio->arena, &studio->scene, &studio->options,
                       target_for(&studio->options), &studio->conversion, studio->report))
        return false;
    studio->playback = playing(studio->arena, studio->conversion.spr);
    studio->cost = playback_measure(studio->arena, studio->playback);
    assert_within_budget(studio);
    return true;
}

void studio_convert(Studio *studio) {
    if (!studio_try(studio)) fail_msg("%s", s2s_report_message(studio->report, 0)->text);
}

const s2s_message *studio_message(const Studio *studio, const char *words) {
    for (size_t i = 0; i < s2s_report_count(studio->report); i++)
        if (strstr(s2s_report_message(studio->report, i)->text, words))
            return s2s_report_message(studio->report, i);
    return NULL;
}

Image studio_show(Studio *studio, Playhead playhead) {
    return playback_render(studio->arena, studio->playback, playhead, studio_view);
}

Image studio_ideal(Studio *studio, Playhead playhead) {
    Pose pose = studio->scene.animations.items[playhead.animation].poses[playhead.tick];
    return ideal_render(studio->arena, ideal_create(studio->arena, &studio->scene), pose,
                        playhead.skins, studio_view);
}

Scorecard studio_scorecard(Studio *studio) {
    const Reference *reference = reference_create(studio->arena, &studio->scene, EVERY_TICK);
    return scorecard_play(studio->arena, reference, studio->playback);
}

double studio_psnr(Studio *studio) {
    Scorecard card = studio_scorecard(studio);
    return score_psnr(&card.score);
}

Rgba pixel_at(Image shown, int x, int y) {
    return shown.pixels[(y - studio_view.top) * shown.width + x - studio_view.left];
}
