#include "playback/scorecard.h"

#include "base/cancel.h"
#include "playback/machine.h"
#include "raster/ideal.h"

#include <string.h>

/* An image, and the part of the screen that it shows. */
typedef struct {
    Image image;
    Rect view;
} Frame;

struct Reference {
    const Scene *scene;
    const Ideal *ideal;
    const Frame ***sample; /* by animation and tick, NULL outside it; NULL for every tick */
};

/* Counts the frames that differ from the one before. */
typedef struct {
    uint64_t last;
    int count;
} PictureCounter;

static Frame ideal_frame(Arena *arena, const Reference *reference, int animation, int tick) {
    Pose pose = reference->scene->animations.items[animation].poses[tick];
    Rect view = ideal_bounds(reference->ideal, pose, 0);
    return (Frame){ideal_render(arena, reference->ideal, pose, 0, view), view};
}

/* One tick from each of `count` equal spans. Its place in the span follows the golden ratio, as a
 * fixed stride could fall in step with a hold and never see its error. */
static int sampled_tick(int index, int count, int ticks) {
    int first = (int)((int64_t)index * ticks / count);
    int end = (int)((int64_t)(index + 1) * ticks / count);
    return first + (int)(fmod((index + 1) * 0.6180339887, 1) * (end - first));
}

static void draw_sample(Arena *arena, Reference *reference, int most_ticks) {
    const SceneAnimation *animations = reference->scene->animations.items;
    int animation_count = reference->scene->animations.count, ticks = 0;
    reference->sample = NEW_ARRAY(arena, const Frame **, animation_count);
    for (int a = 0; a < animation_count; a++) {
        reference->sample[a] = NEW_ARRAY(arena, const Frame *, animations[a].track.tick_count);
        ticks += animations[a].track.tick_count;
    }
    int count = min_int(most_ticks, ticks);
    for (int i = 0, a = 0, start = 0; i < count; i++) {
        int tick = sampled_tick(i, count, ticks);
        while (tick >= start + animations[a].track.tick_count)
            start += animations[a++].track.tick_count;
        Frame *frame = NEW(arena, Frame);
        *frame = ideal_frame(arena, reference, a, tick - start);
        reference->sample[a][tick - start] = frame;
    }
}

Reference *reference_create(Arena *arena, const Scene *scene, int most_ticks) {
    Reference *reference = NEW(arena, Reference);
    *reference = (Reference){.scene = scene, .ideal = ideal_create(arena, scene)};
    if (most_ticks != EVERY_TICK) draw_sample(arena, reference, most_ticks);
    return reference;
}

static Frame baked_frame(Arena *arena, Frame ideal) {
    Image baked = image_create(arena, ideal.image.width, ideal.image.height);
    for (size_t i = 0; i < rect_area(ideal.view); i++)
        if (ideal.image.pixels[i].a >= 128)
            baked.pixels[i] = rgba_from_rgb555(rgb555_from_rgba(ideal.image.pixels[i]));
    return (Frame){baked, ideal.view};
}

/* Its view holds `least`, and every OBJ however far that has strayed. */
static Frame played_frame(Arena *arena, Playback *playback, Playhead playhead, Rect least) {
    machine_seek(playback, playhead);
    playback->traced.count = 0;
    machine_trace(playback, 0);
    Rect view = rect_union(least, machine_traced_bounds(playback));
    return (Frame){playback_render(arena, playback, playhead, view), view};
}

/* `view` must hold the frame's own. */
static Image widened(Arena *arena, Frame frame, Rect view) {
    Image image = image_create(arena, rect_width(view), rect_height(view));
    for (int y = frame.view.top; y < frame.view.bottom; y++)
        memcpy(image.pixels + rect_offset(view, frame.view.left, y),
               frame.image.pixels + rect_offset(frame.view, frame.view.left, y),
               sizeof(Rgba) * (size_t)frame.image.width);
    return image;
}

/* FNV-1a over the pixels that are drawn and their places, so that the view makes no difference. */
static uint64_t frame_hash(Frame frame) {
    uint64_t hash = 0xCBF29CE484222325U;
    const Rgba *pixel = frame.image.pixels;
    for (int y = frame.view.top; y < frame.view.bottom; y++) {
        for (int x = frame.view.left; x < frame.view.right; x++, pixel++) {
            if (!pixel->a) continue;
            uint32_t words[2] = {(uint32_t)y << 16 | (uint16_t)x};
            memcpy(&words[1], pixel, sizeof *pixel);
            for (int i = 0; i < COUNT_OF(words); i++) hash = (hash ^ words[i]) * 0x100000001B3U;
        }
    }
    return hash;
}

static void count_picture(PictureCounter *counter, Frame frame) {
    uint64_t hash = frame_hash(frame);
    counter->count += !counter->count || hash != counter->last;
    counter->last = hash;
}

static bool starts_a_frame(const SceneAnimation *animation, int tick) {
    return !tick || tick * animation->fps / TICKS_PER_SECOND !=
                        (tick - 1) * animation->fps / TICKS_PER_SECOND;
}

AnimationScore scorecard_play_animation(Arena *arena, const Reference *reference,
                                        Playback *playback, int index) {
    const SceneAnimation *animation = &reference->scene->animations.items[index];
    const Frame *const *sample = reference->sample ? reference->sample[index] : NULL;
    AnimationScore result = {.ticks = NEW_ARRAY(arena, Score, animation->track.tick_count)};
    PictureCounter shown_pictures = {0}, wanted_pictures = {0};
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        if (sample && !sample[tick]) continue;
        cancel_check();
        Arena *scratch = arena_child(arena);
        Playhead playhead = {.animation = index, .tick = tick};
        Frame ideal = sample ? *sample[tick] : ideal_frame(scratch, reference, index, tick);
        Frame shown = playback ? played_frame(scratch, playback, playhead, ideal.view)
                               : baked_frame(scratch, ideal);
        score_add(&result.ticks[tick], shown.image, widened(scratch, ideal, shown.view));
        score_merge(&result.score, &result.ticks[tick]);
        if (score_psnr(&result.ticks[tick]) < animation_worst_psnr(&result))
            result.worst_tick = tick;
        if (!sample) count_picture(&shown_pictures, shown);
        if (!sample && starts_a_frame(animation, tick)) count_picture(&wanted_pictures, ideal);
        arena_destroy(scratch);
    }
    result.pictures_shown = shown_pictures.count;
    result.pictures_wanted = wanted_pictures.count;
    return result;
}

/* Scores a bake if `playback` is NULL. */
static Scorecard score_scene(Arena *arena, const Reference *reference, Playback *playback) {
    const Scene *scene = reference->scene;
    Scorecard card = {.animations = NEW_ARRAY(arena, AnimationScore, 2 * scene->animations.count),
                      .animation_count = scene->animations.count};
    for (int a = 0; a < scene->animations.count; a++) {
        AnimationScore *own = &card.animations[a];
        *own = scorecard_play_animation(arena, reference, playback, a);
        score_merge(&card.score, &own->score);
        card.pictures_shown += own->pictures_shown;
        card.pictures_wanted += own->pictures_wanted;
        if (animation_worst_psnr(own) <
            animation_worst_psnr(&card.animations[card.worst_animation]))
            card.worst_animation = a;
        if (scene->animations.items[a].track.wants_mirror)
            card.animations[card.animation_count++] = *own;
    }
    return card;
}

Scorecard scorecard_play(Arena *arena, const Reference *reference, Playback *playback) {
    return score_scene(arena, reference, playback);
}

Scorecard scorecard_bake(Arena *arena, const Reference *reference) {
    return score_scene(arena, reference, NULL);
}
