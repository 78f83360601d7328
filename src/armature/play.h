/* Which animation each armature is playing, and since when. Times are the clip's, in ms. */
#ifndef ARMATURE_PLAY_H
#define ARMATURE_PLAY_H

#include "armature/armature.h"

typedef struct {
    const ArmatureAnimation *animation;
    double started;
    int plays; /* as in a Playhead */
    bool loops;
} Play;

Play play_of_clip(const Clip *clip);
/* What the armature that `display` nests is playing at `time`, in a slot of one that is playing
 * `outer`. It depends on no earlier sample. */
Play play_of_nested(const Play *outer, int slot, const Display *display, double time);

static inline Playhead play_head(const Play *play, double time) {
    return (Playhead){(time - play->started) / play->animation->frame_ms, play->animation->duration,
                      play->plays, play->loops};
}

/* Of one play. */
static inline double animation_ms(const ArmatureAnimation *animation) {
    return animation->duration * animation->frame_ms;
}

#endif
