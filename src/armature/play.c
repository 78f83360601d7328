#include "armature/play.h"

Play play_of_clip(const Clip *clip) {
    const ArmatureAnimation *animation = clip->animation->model;
    return (Play){animation, 0, max_int(animation->plays, 1), clip->ending == ENDING_LOOP};
}

/* The slot's last start up to `time`, which may be in the lap before; or else the outer one's. */
static const Start *last_start(const Play *outer, int slot, double time, double *started) {
    const SlotMotion *motion = outer->animation->slots[slot];
    *started = outer->started;
    if (!motion || !motion->starts.count) return NULL;
    PlayPosition now = playhead_position(play_head(outer, time));
    int passed = 0;
    for (int end = motion->starts.count; passed < end;) {
        int middle = (passed + end) / 2;
        if (motion->starts.items[middle].frame <= now.frame + same_frame)
            passed = middle + 1;
        else
            end = middle;
    }
    if (!passed && now.lap < 1) return NULL;
    const Start *start = &motion->starts.items[(passed ? passed : motion->starts.count) - 1];
    *started += (now.lap - !passed) * animation_ms(outer->animation) +
                start->frame * outer->animation->frame_ms;
    return start;
}

static const ArmatureAnimation *first_choice(const Play *outer, const Start *start,
                                             const Display *display) {
    const Armature *armature = display->armature;
    const char *const names[] = {start ? start->animation : NULL, display->plays, armature->plays,
                                 start ? NULL : outer->animation->name};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const ArmatureAnimation *animation = armature_animation(armature, names[i]);
        if (animation) return animation;
    }
    return armature->animations.items;
}

static double handover_ms(const ArmatureAnimation *animation) {
    return animation->next_frame * animation->frame_ms;
}

/* Animations that hand over in a ring may go round it any number of times. */
static void skip_rounds(Play *play, double time) {
    double round = handover_ms(play->animation);
    for (const ArmatureAnimation *at = play->animation->next; at != play->animation; at = at->next)
        round += handover_ms(at);
    play->started += floor((time - play->started) / round) * round;
}

Play play_of_nested(const Play *outer, int slot, const Display *display, double time) {
    Play play = {0};
    play.animation = first_choice(outer, last_start(outer, slot, time, &play.started), display);
    int count = display->armature->animations.count;
    for (int step = 0; step <= 2 * count && play.animation->next; step++) {
        if (step == count) skip_rounds(&play, time);
        if (play.started + handover_ms(play.animation) > time + same_moment_ms) break;
        play.started += handover_ms(play.animation);
        play.animation = play.animation->next;
    }
    play.plays = play.animation->plays;
    play.loops = !play.plays;
    return play;
}
