#include "page/review.h"

#include "base/parallel.h"

enum { MOST_COMBINED_SKINS = 3 };

typedef struct {
    const Stage *stage;
    const Reference *reference; /* NULL without a Scene */
    Review *review;
    int clip;
} Turn;

/* Every set of skins, unless that is too many. */
static Outfits outfits_of(Arena *arena, const Stage *stage) {
    Outfits outfits = {0};
    int skins = stage->vocabulary->skins.count;
    if (skins <= MOST_COMBINED_SKINS) {
        for (uint32_t mask = 0; mask < 1U << skins; mask++) *PUSH(arena, &outfits) = mask;
        return outfits;
    }
    *PUSH(arena, &outfits) = 0;
    for (int i = 0; i < skins; i++) *PUSH(arena, &outfits) = 1U << i;
    if (__builtin_popcount(stage->skins) > 1) *PUSH(arena, &outfits) = stage->skins;
    return outfits;
}

static void review_clip(void *context, int index, const Worker *worker) {
    const Turn *turn = (const Turn *)context + index;
    const PreviewClip *clip = &turn->stage->clips.items[turn->clip];
    const Outfits *outfits = &turn->review->outfits;
    ClipReview *own = &turn->review->clips[turn->clip];
    Arena *scratch = arena_child(worker->arena);
    Stage stage = *turn->stage;
    stage.playback = playback_copy(scratch, stage.playback);
    stage.view.flip = false;
    for (int i = 0; i < outfits->count; i++) {
        stage.skins = outfits->items[i];
        own->bounds = rect_union(own->bounds, stage_bounds(&stage, clip));
    }
    if (clip->posed >= 0)
        own->score =
            scorecard_play_animation(worker->arena, turn->reference, stage.playback, clip->posed);
    arena_destroy(scratch);
}

const Review *page_review(Arena *arena, const Page *page) {
    Review *reviews = NEW_ARRAY(arena, Review, page->characters.count);
    LIST(Turn) turns = {0};
    for (int i = 0; i < page->characters.count; i++) {
        const Stage *stage = &page->characters.items[i].stage;
        const Reference *reference =
            stage->scene ? reference_create(arena, stage->scene, EVERY_TICK) : NULL;
        reviews[i].outfits = outfits_of(arena, stage);
        reviews[i].clips = NEW_ARRAY(arena, ClipReview, stage->clips.count);
        for (int clip = 0; clip < stage->clips.count; clip++)
            *PUSH(arena, &turns) = (Turn){stage, reference, &reviews[i], clip};
    }
    parallel_for(arena, parallel_threads(page->threads), turns.count, review_clip, turns.items);
    for (const Turn *turn = turns.items; turn < turns.items + turns.count; turn++)
        if (!turn->stage->clips.items[turn->clip].is_copy)
            score_merge(&turn->review->score, &turn->review->clips[turn->clip].score.score);
    return reviews;
}
