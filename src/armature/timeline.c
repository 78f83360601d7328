#include "armature/timeline.h"

#include "sample/pose_source.h"

enum { HALVINGS = 32 };

PlayPosition playhead_position(Playhead playhead) {
    double duration = playhead.duration;
    if (duration <= 0) return (PlayPosition){.holds_at_end = true};
    double lap = floor((playhead.frames + same_frame) / duration);
    if (playhead.plays && lap >= playhead.plays)
        return (PlayPosition){duration, playhead.plays - 1, !playhead.loops};
    return (PlayPosition){fmin(fmax(playhead.frames - lap * duration, 0), duration), lap,
                          !playhead.loops && lap == playhead.plays - 1};
}

/* One coordinate of a piece, whose points are two numbers apart. */
static double bezier(const double *points, double t) {
    double s = 1 - t;
    return s * s * (s * points[0] + 3 * t * points[2]) +
           t * t * (3 * s * points[4] + t * points[6]);
}

static double curve_height(Numbers curve, double x) {
    if (x <= 0 || x >= 1) return x;
    const double *piece = curve.items, *last = curve.items + curve.count - 2 - CURVE_PIECE;
    while (piece < last && piece[CURVE_PIECE] < x) piece += CURVE_PIECE;
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(bezier(piece, middle) < x ? &low : &high) = middle;
    }
    return bezier(piece + 1, (low + high) / 2);
}

/* The makers' runtime draws straight lines between a few points of the curve, and that is the
 * movement that the artist approved. */
static double follow_curve(const Keyframe *key, double progress) {
    double steps = key->span + 2, step = floor(progress * steps);
    double before = curve_height(key->curve, step / steps);
    double after = curve_height(key->curve, fmin((step + 1) / steps, 1));
    return before + (after - before) * (progress * steps - step);
}

static double ease(double easing, double u) {
    if (easing == 0) return u;
    if (easing < 0) return u + (u * u - u) * -easing;
    if (easing <= 1) return u + (u - u * u) * easing;
    return u + ((1 - rotation_from_degrees(180 * u).cos) / 2 - u) * (easing - 1);
}

Tween timeline_tween(const Timeline *timeline, PlayPosition position) {
    int low = 0;
    for (int high = timeline->count; high - low > 1;) {
        int middle = (low + high) / 2;
        *(timeline->items[middle].start <= position.frame + same_frame ? &low : &high) = middle;
    }
    const Keyframe *key = &timeline->items[low];
    bool is_last = low == timeline->count - 1;
    if (!key->tweens || key->span <= 0 || (is_last && (position.holds_at_end || !low)))
        return (Tween){key, key, 0};
    double progress = fmin(fmax((position.frame - key->start) / key->span, 0), 1);
    return (Tween){key, is_last ? timeline->items : key + 1,
                   key->curve.count ? follow_curve(key, progress) : ease(key->easing, progress)};
}
