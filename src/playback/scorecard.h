/* A file's pictures, played and scored against the ideal of its Scene, with no skin worn. */
#ifndef PLAYBACK_SCORECARD_H
#define PLAYBACK_SCORECARD_H

#include "playback/playback.h"
#include "playback/score.h"
#include "scene/scene.h"

/* The ticks to score and their ideal pictures. Threads may share one. */
typedef struct Reference Reference;

enum { EVERY_TICK = 0 };

/* With `most_ticks`, it takes an even sample of that many and keeps their pictures, so that scoring
 * many files against it is cheap. `scene` must outlive the result. */
Reference *reference_create(Arena *arena, const Scene *scene, int most_ticks);

typedef struct {
    Score score;
    Score *ticks;   /* all zero for a tick outside the sample */
    int worst_tick; /* the first with the lowest PSNR */
    /* A picture lasts until a tick differs from it. Those wanted are the ideal's, at the
     * animation's `fps`. Both are 0 for a sample. */
    int pictures_shown, pictures_wanted;
} AnimationScore;

/* No Score here has steps, so none gives `score_calm`. */
typedef struct {
    Score score;
    int worst_animation; /* which has the worst tick */
    int pictures_shown, pictures_wanted;
    /* The Scene's, and then their mirrored copies, which repeat their sources' scores and add
     * nothing to the figures above. */
    AnimationScore *animations;
    int animation_count;
} Scorecard;

/* `playback` must be of a file that was made from the reference's Scene. */
Scorecard scorecard_play(Arena *arena, const Reference *reference, Playback *playback);
/* The same for one of the Scene's animations. */
AnimationScore scorecard_play_animation(Arena *arena, const Reference *reference,
                                        Playback *playback, int index);
/* The best that sprites can do: every tick as a whole frame, with on/off alpha and 15-bit colour.
 */
Scorecard scorecard_bake(Arena *arena, const Reference *reference);

static inline double animation_worst_psnr(const AnimationScore *animation) {
    return score_psnr(&animation->ticks[animation->worst_tick]);
}

#endif
