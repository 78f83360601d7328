#include "plan/model/frames.h"

#include <string.h>

#define ALIGNMENT_TOLERANCE 2e-3F

/* Where a limb of pixel art was on the tick before, and where it was put. */
typedef struct {
    int tick;
    Affine wanted;
    Point snapped;
} Trail;

static bool is_whole(float value) {
    return fabsf(value - (float)round_int(value)) < ALIGNMENT_TOLERANCE;
}

bool affine_is_aligned(Affine place) {
    return is_whole(place.a) && is_whole(place.b) && is_whole(place.c) && is_whole(place.d);
}

static bool is_near(float a, float b) {
    return fabsf(a - b) < ALIGNMENT_TOLERANCE;
}

static bool has_slid(const Trail *trail, Affine place, int tick) {
    return tick && trail->tick == tick - 1 && is_near(trail->wanted.a, place.a) &&
           is_near(trail->wanted.b, place.b) && is_near(trail->wanted.c, place.c) &&
           is_near(trail->wanted.d, place.d);
}

/* Puts unturned pixel art on whole pixels. A limb that moved just as one behind it did takes the
 * same step, or the two would round on different ticks. */
static void snap_pose(Pose pose, int tick, Trail *trails, Point *moves, Point *steps) {
    int leaders = 0;
    for (int i = 0; i < pose.count; i++) {
        Affine place = pose.instances[i].place;
        if (!affine_is_aligned(place)) continue;
        Trail *trail = &trails[pose.instances[i].limb];
        Point snapped = {round_int(place.x + ALIGNMENT_TOLERANCE),
                         round_int(place.y + ALIGNMENT_TOLERANCE)};
        if (has_slid(trail, place, tick)) {
            Point move = {place.x - trail->wanted.x, place.y - trail->wanted.y};
            int k = 0;
            while (k < leaders && !(is_near(moves[k].x, move.x) && is_near(moves[k].y, move.y)))
                k++;
            if (k == leaders) {
                moves[leaders] = move;
                steps[leaders++] =
                    (Point){snapped.x - trail->snapped.x, snapped.y - trail->snapped.y};
            }
            Point follows = {trail->snapped.x + steps[k].x, trail->snapped.y + steps[k].y};
            if (fabsf(follows.x - place.x) < 1.5F && fabsf(follows.y - place.y) < 1.5F)
                snapped = follows;
        }
        *trail = (Trail){tick, place, snapped};
        pose.instances[i].place =
            (Affine){round_int(place.a), round_int(place.b), round_int(place.c),
                     round_int(place.d), snapped.x,          snapped.y};
    }
}

static Pose copy_pose(Arena *arena, Pose pose) {
    return (Pose){arena_copy(arena, pose.instances, pose.count, sizeof(LimbInstance)), pose.count};
}

static const Pose *snapped_poses(Arena *arena, const Problem *problem,
                                 const SceneAnimation *animation) {
    int ticks = animation->track.tick_count, most = 0;
    for (int tick = 0; tick < ticks; tick++) most = max_int(most, animation->poses[tick].count);
    Pose *poses = NEW_ARRAY(arena, Pose, ticks);
    Arena *scratch = arena_child(arena);
    Trail *trails = NEW_ARRAY(scratch, Trail, problem->scene->limbs.count);
    Point *moves = NEW_ARRAY(scratch, Point, 2 * most);
    for (int tick = 0; tick < ticks; tick++) {
        poses[tick] = copy_pose(arena, animation->poses[tick]);
        snap_pose(poses[tick], tick, trails, moves, moves + most);
    }
    arena_destroy(scratch);
    return poses;
}

static bool poses_are_equal(Pose a, Pose b) {
    return a.count == b.count &&
           (!a.count || !memcmp(a.instances, b.instances, a.count * sizeof(LimbInstance)));
}

/* The pose half way between two neighbouring ticks, for each limb that is in both. */
static Pose pose_between(Arena *arena, Pose first, Pose second) {
    Pose mean = copy_pose(arena, first);
    for (int i = 0; i < min_int(first.count, second.count); i++) {
        Affine p = first.instances[i].place, q = second.instances[i].place;
        Affine middle = affine_mix(p, q, 0.5F);
        /* Averaging shrinks a limb that turns far, and flattens one that flips. */
        float kept_area = affine_determinant(middle) / affine_determinant(p);
        if (first.instances[i].limb == second.instances[i].limb &&
            first.instances[i].art == second.instances[i].art && kept_area > 0.9F &&
            kept_area < 1.1F)
            mean.instances[i].place = middle;
    }
    return mean;
}

/* The tick after the last one of the hold that begins at `first`. */
static int hold_end(const Policy *policy, const SceneAnimation *animation, const Pose *poses,
                    int first) {
    int ticks = animation->track.tick_count, hold = policy->request.hold, end = first + 1;
    while (end < ticks &&
           end * animation->fps / TICKS_PER_SECOND == first * animation->fps / TICKS_PER_SECOND)
        end++;
    end = max_int(end, min_int(first + hold, ticks));
    while (end < ticks && poses_are_equal(poses[end], poses[first])) end++;
    if (end == ticks) return end;
    return ticks - end < hold ? ticks : end;
}

/* `--fps` shows the pose at the start of a hold, where the artist's keys are. A hold that the
 * target imposes shows its middle, which is nearest to all of its ticks. */
static Pose held_pose(Arena *arena, const Policy *policy, const SceneAnimation *animation,
                      const Pose *poses, int first, int end) {
    bool rests = end == animation->track.tick_count && animation->track.ending == ENDING_DONE;
    if (rests && first) return poses[end - 1];
    if (policy->request.hold == 1 || animation->fps < TICKS_PER_SECOND) return poses[first];
    int low = (first + end - 1) / 2, high = (first + end) / 2;
    if (low == high || policy->art.keeps_pixels) return poses[low];
    return pose_between(arena, poses[low], poses[high]);
}

void frames_cut(Arena *arena, Problem *problem, const Policy *policy) {
    const Scene *scene = problem->scene;
    problem->first_frames = NEW_ARRAY(arena, int, scene->animations.count + 1);
    for (int a = 0; a < scene->animations.count; a++) {
        const SceneAnimation *animation = &scene->animations.items[a];
        const Pose *poses =
            policy->art.keeps_pixels ? snapped_poses(arena, problem, animation) : animation->poses;
        for (int tick = 0, end; tick < animation->track.tick_count; tick = end) {
            end = hold_end(policy, animation, poses, tick);
            Pose pose = held_pose(arena, policy, animation, poses, tick, end);
            *PUSH(arena, &problem->frames) =
                (HeldFrame){.animation = a, .first_tick = tick, .ticks = end - tick, .pose = pose};
        }
        problem->first_frames[a + 1] = problem->frames.count;
        problem->ticks += animation->track.tick_count;
    }
}

static bool has_tick(const HeldFrame *frame, Ticks ticks) {
    for (const Tick *at = ticks.items; at < LIST_END(ticks); at++)
        if (at->animation == frame->animation && at->tick >= frame->first_tick &&
            at->tick < frame->first_tick + frame->ticks)
            return true;
    return false;
}

void frames_keep(Problem *problem, Ticks ticks) {
    HeldFrame *frames = problem->frames.items;
    int kept = problem->ticks = 0;
    for (int a = 0, s = 0; a < problem->scene->animations.count; a++) {
        for (; s < problem->first_frames[a + 1]; s++) {
            if (!has_tick(&frames[s], ticks)) continue;
            problem->ticks += frames[s].ticks;
            frames[kept++] = frames[s];
        }
        problem->first_frames[a + 1] = kept;
    }
    problem->frames.count = kept;
}
