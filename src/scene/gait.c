#include "scene/gait.h"

#include <stdlib.h>

enum { AIRBORNE = -1 };

/* In pixels. */
static const double touching = 0.25;       /* a foot this close to the ground is on it */
static const double loyalty = 0.05;        /* the planted foot keeps its place against a tie */
static const double wrong_way_penalty = 1; /* a dragged foot loses to a planted one */
static const double least_stride = 1;      /* a loop that goes less far is standing still */
static const double stillness = 0.01;
static const double least_clearance = 2;
static const double take_off_clearance = 0.75;
/* As shares of the character's height. */
static const double clearance_share = 0.08; /* a foot above this is in the air */
static const double swing_share = 0.05;     /* a swinging foot is usually lifted this much */
static const double depth_share = 0.08; /* the far foot's ground may be drawn this much higher */

typedef struct {
    const Gait *gait;
    double *grounds;  /* for each foot */
    double backwards; /* 1 or -1: the way that planted feet slide */
    int *planted;     /* for each step: a foot, or AIRBORNE */
    bool leaves_ground;
} Walk;

Travel travel_following(Arena *arena, const Footprint *limb, int steps, double sign) {
    Vector *path = NEW_ARRAY(arena, Vector, steps + 1);
    const Footprint *first = NULL;
    for (int n = 0; n <= steps; n++) {
        if (!first && limb[n].present) first = &limb[n];
        if (limb[n].present)
            path[n] = (Vector){sign * (limb[n].pivot.x - first->pivot.x),
                               sign * (limb[n].pivot.y - first->pivot.y)};
        else if (n)
            path[n] = path[n - 1];
    }
    return (Travel){path, -1};
}

static int compare_lowest_first(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a < b) - (a > b);
}

/* The level that the foot is at or below for an eighth of the time: a toe may dip under it. */
static double resting_level(Arena *arena, const Footprint *foot, int steps) {
    double *soles = NEW_ARRAY(arena, double, steps + 1);
    int count = 0;
    for (int n = 0; n <= steps; n++)
        if (foot[n].present) soles[count++] = foot[n].sole;
    qsort(soles, (size_t)count, sizeof *soles, compare_lowest_first);
    return count ? soles[count / 8] : -INFINITY;
}

static double *find_grounds(Arena *arena, const Gait *gait) {
    double *grounds = NEW_ARRAY(arena, double, gait->foot_count), lowest = -INFINITY;
    for (int f = 0; f < gait->foot_count; f++) {
        grounds[f] = resting_level(arena, gait->feet[f], gait->steps);
        lowest = fmax(lowest, grounds[f]);
    }
    for (int f = 0; f < gait->foot_count; f++)
        if (lowest - grounds[f] > depth_share * gait->height) grounds[f] = lowest;
    return grounds;
}

static double lift_at(const Walk *walk, int foot, int moment) {
    const Footprint *print = &walk->gait->feet[foot][moment];
    return print->present ? walk->grounds[foot] - print->sole : INFINITY;
}

static double lift_during(const Walk *walk, int foot, int step) {
    return (fmax(lift_at(walk, foot, step), 0) + fmax(lift_at(walk, foot, step + 1), 0)) / 2;
}

static double slide_during(const Walk *walk, int foot, int step) {
    return walk->gait->feet[foot][step + 1].pivot.x - walk->gait->feet[foot][step].pivot.x;
}

/* A foot going backwards is lower than one going forwards and, in a walk, takes longer. Loose rigs
 * drag their toes, so neither sign is enough alone. With neither, the character faces right. */
static double find_backwards(const Gait *gait) {
    const double telling_lift = fmax(1, swing_share * gait->height), benefit_of_doubt = 0.05;
    double rightwards = 0;
    for (int f = 0; f < gait->foot_count; f++) {
        double depths[2] = {0, 0}, counts[2] = {0, 0};
        for (const Footprint *at = gait->feet[f]; at < gait->feet[f] + gait->steps; at++) {
            double slide = at[1].pivot.x - at->pivot.x;
            if (!at->present || !at[1].present || fabs(slide) < stillness) continue;
            depths[slide > 0] += (at->sole + at[1].sole + at->pivot.y + at[1].pivot.y) / 4;
            counts[slide > 0]++;
        }
        rightwards += (counts[1] - counts[0]) / gait->steps;
        if (counts[0] > 0 && counts[1] > 0)
            rightwards += (depths[1] / counts[1] - depths[0] / counts[0]) / telling_lift;
    }
    return rightwards > benefit_of_doubt ? 1 : -1;
}

/* While some foot is always near the ground, as stiff legs are, the lowest bears the weight. Where
 * the character leaves the ground, a foot that is taking off or landing does not count. */
static bool can_bear_weight(const Walk *walk, double lift, bool wrong_way) {
    if (walk->leaves_ground)
        return lift <= take_off_clearance && !(wrong_way && walk->gait->looping);
    return lift <=
           (wrong_way ? touching : fmax(least_clearance, clearance_share * walk->gait->height));
}

static int choose_foot(const Walk *walk, int step, int current) {
    double best = INFINITY;
    int chosen = AIRBORNE;
    for (int f = 0; f < walk->gait->foot_count; f++) {
        double lift = lift_during(walk, f, step);
        bool wrong_way = slide_during(walk, f, step) * walk->backwards < -stillness;
        if (!can_bear_weight(walk, lift, wrong_way)) continue;
        double cost = lift + (wrong_way ? wrong_way_penalty : 0) - (f == current ? loyalty : 0);
        if (cost < best) chosen = f;
        best = fmin(best, cost);
    }
    return chosen;
}

/* A loop is walked twice, so that its first step knows which foot the last one was on. */
static int plant_feet(Walk *walk) {
    int current = AIRBORNE, change_step = -1;
    for (int lap = 0; lap <= walk->gait->looping; lap++) {
        for (int step = 0; step < walk->gait->steps; step++) {
            int foot = walk->planted[step] = choose_foot(walk, step, current);
            if (lap && foot != current && (change_step < 0 || foot == AIRBORNE)) change_step = step;
            current = foot;
        }
    }
    return change_step;
}

/* In the air it keeps its mean speed on the ground: a loop's whole mean, a one-shot's so far. */
static void follow_across(const Walk *walk, Vector *path) {
    double total = 0;
    int grounded = 0;
    for (int lap = 0; lap <= walk->gait->looping; lap++) {
        for (int step = 0; step < walk->gait->steps; step++) {
            int foot = walk->planted[step];
            double speed =
                foot == AIRBORNE ? total / max_int(grounded, 1) : -slide_during(walk, foot, step);
            path[step + 1].x = path[step].x + speed;
            if (lap || foot == AIRBORNE) continue;
            total += speed;
            grounded++;
        }
    }
}

/* The ground is level, so height follows from the pose alone and cannot drift. An animation that
 * leaves the ground keeps all its height in the picture. */
static void follow_down(const Walk *walk, Vector *path) {
    int steps = walk->gait->steps;
    if (walk->leaves_ground) return;
    double start = lift_at(walk, walk->planted[0], 0);
    for (int n = 1; n < steps + !walk->gait->looping; n++)
        path[n].y = lift_at(walk, walk->planted[n - 1], n) - start;
}

static bool is_standing(const Vector *path, int steps) {
    double x = path[steps].x, y = path[steps].y;
    return sqrt(x * x + y * y) < least_stride;
}

Travel travel_on_foot(Arena *arena, const Gait *gait) {
    int steps = gait->steps;
    Travel pinned = travel_following(arena, gait->feet[0], steps, -1);
    /* One limb is held throughout, as a hand on a ledge is, unless it steps round in a cycle. */
    bool single = gait->foot_count == 1;
    if (single && (!gait->looping || !is_standing(pinned.path, steps))) return pinned;
    Walk walk = {gait, find_grounds(arena, gait), find_backwards(gait),
                 .planted = NEW_ARRAY(arena, int, steps)};
    Travel travel = {NEW_ARRAY(arena, Vector, steps + 1), plant_feet(&walk)};
    for (int step = 0; step < steps; step++) walk.leaves_ground |= walk.planted[step] == AIRBORNE;
    if (walk.leaves_ground) travel.change_step = plant_feet(&walk);
    follow_across(&walk, travel.path);
    follow_down(&walk, travel.path);
    if (!gait->looping || !is_standing(travel.path, steps)) return travel;
    if (single) travel = pinned;
    Vector creep = travel.path[steps];
    for (int n = 1; n <= steps; n++) {
        travel.path[n].x -= creep.x * n / steps;
        travel.path[n].y -= creep.y * n / steps;
    }
    return travel;
}
