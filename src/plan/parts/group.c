#include "plan/parts/group.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "plan/parts/merge_pairs.h"
#include "plan/parts/translucency.h"
#include "plan/tuning.h"

#include <limits.h>

#define SAME_DISTANCE 0.002F

/* A part, and the next of the same class and first limb in the following frame. */
typedef struct Link {
    const HeldFrame *frame;
    Part *part;
    PartClass *cls;
    struct Link *next;
} Link;

typedef LIST(Link *) Chains;

typedef struct {
    const Plan *plan;
    Arena *scratch;
    Grouping grouping;
    const MergePairs *pairs;
    Interner classes;
    int *key;
    int *joins;    /* the tier from which each limb of a frame joins the one behind it */
    Link **latest; /* for each tier and limb, the last link of a part that begins there */
    PartClass **lone_classes; /* for each Art, the class that is made of it alone */
    LIST(Chains) chains;      /* for each class */
} Grouper;

static PartClass *class_for(Grouper *grouper, const LimbInstance *instances, int count,
                            Merging merging) {
    const Plan *plan = grouper->plan;
    Grouping *grouping = &grouper->grouping;
    bool is_aimed = plan->problem->scene->limbs.items[instances->limb].is_aimed;
    bool is_lone = count == 1 && !is_aimed;
    if (is_lone && grouper->lone_classes[instances->art])
        return grouper->lone_classes[instances->art];
    for (int i = 0; i < count; i++) grouper->key[i] = instances[i].art;
    grouper->key[count] = 2 * (int)merging + is_aimed;
    int number = intern_add(&grouper->classes, grouper->key, (count + 1) * sizeof(int));
    if (number < grouping->classes.count) return grouping->classes.items[number];
    PartClass *cls = NEW(plan->arena, PartClass);
    const ImageModel *first = &plan->problem->models[instances[0].art];
    *cls = (PartClass){arena_copy(plan->arena, grouper->key, count, sizeof(int)),
                       count,
                       number,
                       .merging = merging,
                       .is_aimed = is_aimed,
                       .skins = first->skins,
                       .recolours = first->recolours};
    *PUSH(plan->arena, &grouping->classes) = cls;
    *PUSH(grouper->scratch, &grouper->chains) = (Chains){0};
    if (is_lone) grouper->lone_classes[instances->art] = cls;
    return cls;
}

static bool is_in_view(const HeldFrame *frame, const Part *part) {
    for (int i = 0; i < part->count; i++)
        if (frame->energies[part->first + i] >= 0) return true;
    return false;
}

static const Sweep *sweep_of(const Plan *plan, const HeldFrame *frame, int limb) {
    const Scene *scene = plan->problem->scene;
    if (!scene->limbs.items[limb].is_aimed) return NULL;
    const TrackTick *tick =
        &scene->animations.items[frame->animation].track.ticks[frame->first_tick];
    Sweep *sweep = NEW(plan->arena, Sweep);
    for (int bone = 0; bone < scene->vocabulary.aim_count; bone++) {
        if (!(tick->aims[bone].limbs >> scene->limbs.items[limb].kept & 1)) continue;
        Point pivot = {(float)tick->kept[bone].x, (float)tick->kept[bone].y};
        if (!sweep->bones) sweep->inner = sweep->outer = pivot;
        sweep->chain += sweep_distance(pivot, sweep->outer);
        sweep->outer = pivot;
        sweep->bones |= 1U << bone;
    }
    return sweep;
}

/* Puts the part on a chain of its class, unless it cannot be seen. */
static void enlist(Grouper *grouper, const HeldFrame *frame, Part *part, int tier,
                   Merging merging) {
    const Plan *plan = grouper->plan;
    if (!is_in_view(frame, part)) return;
    translucency_round(plan, frame, part);
    if (part->opacity == OPACITY_HIDDEN) return;
    part->fixed_error += plan->policy->art.seam_error * frame->seam_energy /
                         (float)max_int(frame->pose.count - 1, 1);
    const LimbInstance *instances = frame->pose.instances + part->first;
    part->sweep = sweep_of(plan, frame, instances->limb);
    Link **latest = &grouper->latest[instances[0].limb * MOST_TIERS + tier], *last = *latest;
    Link *link = NEW(grouper->scratch, Link);
    *link = (Link){frame, part, class_for(grouper, instances, part->count, merging), NULL};
    if (last && last->cls == link->cls && last->frame + 1 == frame && frame->first_tick)
        last->next = link;
    else
        *PUSH(grouper->scratch, &grouper->chains.items[link->cls->number]) = link;
    *latest = link;
}

/* Adds the parts that end before limb `end`: one for each tier at which more limbs join them. */
static void add_parts_ending(Grouper *grouper, const HeldFrame *frame, FrameParts *parts, int end) {
    const int *joins = grouper->joins;
    bool only_whole = grouper->plan->policy->request.most_parts == 1, is_finest = true;
    for (int first = end - 1, tier = 0; tier < joins[end]; tier = joins[first]) {
        while (joins[first] <= tier) first--;
        bool is_whole = joins[first] == NEVER_MERGED && joins[end] == NEVER_MERGED;
        if (only_whole && !is_whole) continue;
        Part *part = &parts->items[parts->count++];
        *part = (Part){first, end - first, .is_finest = is_finest};
        is_finest = false;
        enlist(grouper, frame, part, tier,
               !tier      ? MERGE_RIGID
               : is_whole ? MERGE_WHOLE
                          : MERGE_LOOSE);
    }
}

static FrameParts divide_frame(Grouper *grouper, const HeldFrame *frame) {
    const LimbInstance *instances = frame->pose.instances;
    int count = frame->pose.count, most = count;
    grouper->joins[0] = grouper->joins[count] = NEVER_MERGED;
    for (int i = 1; i < count; i++) {
        int tier = merge_pairs_tier(grouper->pairs, &instances[i - 1], &instances[i]);
        grouper->joins[i] = tier;
        most += tier == NEVER_MERGED ? 0 : tier ? 1 : -1;
    }
    work_add(grouper->plan->problem->work, WORK_GROUPING, count);
    FrameParts parts = {arena_alloc_raw(grouper->plan->arena, most, sizeof(Part)), 0};
    for (int end = 1; end <= count; end++) add_parts_ending(grouper, frame, &parts, end);
    return parts;
}

static bool stays_near(const Plan *plan, const Link *from, const Link *to, float distance) {
    for (int m = 0; m < from->cls->count; m++) {
        const LimbInstance *a = &from->frame->pose.instances[from->part->first + m];
        const LimbInstance *b = &to->frame->pose.instances[to->part->first + m];
        Affine p = a->place, q = b->place;
        Affine change = {q.a - p.a, q.b - p.b, q.c - p.c, q.d - p.d, q.x - p.x, q.y - p.y};
        Rect r = plan->problem->models[a->art].bounds;
        Point middle =
            affine_apply(change, (Point){(r.left + r.right) / 2.0F, (r.top + r.bottom) / 2.0F});
        float wide = rect_width(r) / 2.0F, high = rect_height(r) / 2.0F;
        if (fabsf(middle.x) + fabsf(change.a) * wide + fabsf(change.b) * high > distance ||
            fabsf(middle.y) + fabsf(change.c) * wide + fabsf(change.d) * high > distance ||
            fabsf(a->alpha - b->alpha) > CALM_FADE)
            return false;
    }
    return true;
}

/* The first link after the stretch that stays near `first`. */
static Link *stretch_end(const Plan *plan, Link *first, float distance, int *ticks) {
    Link *link = first->next;
    *ticks = first->frame->ticks;
    for (; link && stays_near(plan, first, link, distance); link = link->next)
        *ticks += link->frame->ticks;
    return link;
}

static void add_to_pose(const Plan *plan, PartPose *pose, PartLimb *limbs, const Link *link) {
    const HeldFrame *frame = link->frame;
    float alpha = part_alpha(plan, frame, link->part);
    pose->ticks += frame->ticks;
    float share = (float)frame->ticks / (float)pose->ticks;
    for (int m = 0; m < link->cls->count; m++) {
        int at = link->part->first + m;
        PartLimb now = part_limb_from(plan, frame, &frame->pose.instances[at]), *mean = &limbs[m];
        mean->place = affine_mix(mean->place, now.place, share);
        mean->alpha += (now.alpha / alpha - mean->alpha) * share;
        mean->norm += (now.norm - mean->norm) * share;
        mean->mass += now.mass * (float)frame->ticks;
        float weight = max_float(frame->energies[at], 1) * (float)frame->ticks;
        mean->weight += weight;
        mean->outline += weight * frame->outlines[at];
        pose->weight += weight;
    }
    link->part->pose = pose;
}

static void find_poses(Arena *arena, const Plan *plan, Link *link) {
    float calm = plan->policy->art.calm_distance;
    while (link) {
        int ticks;
        Link *end = stretch_end(plan, link, calm, &ticks);
        if (ticks < SHORTEST_CALM && end != link->next)
            end = stretch_end(plan, link, SAME_DISTANCE, &ticks);
        PartClass *cls = link->cls;
        PartPose *pose = NEW(arena, PartPose);
        PartLimb *limbs = NEW_ARRAY(arena, PartLimb, cls->count);
        *pose = (PartPose){cls, limbs, .index = cls->poses.count};
        *PUSH(arena, &cls->poses) = pose;
        for (; link && link != end; link = link->next) add_to_pose(plan, pose, limbs, link);
    }
}

static void choose_lead(PartClass *cls) {
    double heaviest = 0;
    for (int m = 0; m < cls->count && cls->count > 1; m++) {
        double weight = 0;
        for (int i = 0; i < cls->poses.count; i++) weight += cls->poses.items[i]->limbs[m].weight;
        if (weight <= heaviest) continue;
        heaviest = weight;
        cls->lead = m;
    }
}

static void find_class_poses(void *context, int index, const Worker *worker) {
    const Grouper *grouper = context;
    const Chains *chains = &grouper->chains.items[index];
    for (int i = 0; i < chains->count; i++)
        find_poses(worker->arena, grouper->plan, chains->items[i]);
    choose_lead(grouper->grouping.classes.items[index]);
}

/* A wide grouping can merge for just the frames that need it. */
static int most_parts(const Policy *policy, bool is_wide) {
    if (policy->request.most_parts > 1) return policy->request.most_parts;
    return is_wide || policy->request.most_parts ? INT_MAX
                                                 : max_int(1, policy->budget.objs * 3 / 4);
}

Grouping group_parts(const Plan *plan, bool is_wide) {
    const Problem *problem = plan->problem;
    Arena *scratch = arena_child(plan->arena);
    Grouper grouper = {plan,
                       scratch,
                       {.frames = NEW_ARRAY(plan->arena, FrameParts, problem->frames.count)},
                       merge_pairs_find(scratch, plan, most_parts(plan->policy, is_wide), is_wide),
                       .classes.arena = scratch,
                       .key = NEW_ARRAY(scratch, int, problem->most_limbs + 1),
                       .joins = NEW_ARRAY(scratch, int, problem->most_limbs + 1),
                       .latest =
                           NEW_ARRAY(scratch, Link *, problem->scene->limbs.count * MOST_TIERS),
                       .lone_classes = NEW_ARRAY(scratch, PartClass *, problem->scene->arts.count)};
    Grouping *grouping = &grouper.grouping;
    for (int s = 0; s < problem->frames.count; s++)
        grouping->frames[s] = divide_frame(&grouper, &problem->frames.items[s]);
    parallel_for(plan->arena, plan->policy->threads, grouping->classes.count, find_class_poses,
                 &grouper);
    arena_destroy(scratch);
    translucency_find_soft_classes(plan, grouping);
    if (is_wide) translucency_add_hardened(plan, grouping);
    return *grouping;
}
