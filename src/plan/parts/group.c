#include "plan/parts/group.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "plan/parts/merge_pairs.h"
#include "plan/parts/translucency.h"
#include "plan/tuning.h"

#define SAME_DISTANCE 0.002F

/* A part, and the next of the same class and first limb in the following frame. */
typedef struct Link {
    Frame *frame;
    Part *part;
    PartClass *cls;
    struct Link *next;
} Link;

typedef LIST(Link *) Chains;

typedef struct {
    Plan *plan;
    Arena *scratch;
    const MergePairs *pairs;
    Interner classes;
    int *key;
    Link **latest[2];         /* for parts and for whole runs: each limb's last link */
    PartClass **lone_classes; /* for each Art, the class that is made of it alone */
    LIST(Chains) chains;      /* for each class */
} Grouper;

static PartClass *class_for(Grouper *grouper, const LimbInstance *instances, int count,
                            bool whole) {
    Plan *plan = grouper->plan;
    if (count == 1 && grouper->lone_classes[instances->art])
        return grouper->lone_classes[instances->art];
    for (int i = 0; i < count; i++) grouper->key[i] = instances[i].art;
    grouper->key[count] = whole;
    int number = intern_add(&grouper->classes, grouper->key, (count + 1) * sizeof(int));
    if (number < plan->classes.count) return plan->classes.items[number];
    PartClass *cls = NEW(plan->arena, PartClass);
    const ImageModel *first = &plan->problem->models[instances[0].art];
    *cls = (PartClass){arena_copy(plan->arena, grouper->key, count, sizeof(int)),
                       count,
                       number,
                       .whole = whole,
                       .skins = first->skins,
                       .recolours = first->recolours};
    *PUSH(plan->arena, &plan->classes) = cls;
    *PUSH(grouper->scratch, &grouper->chains) = (Chains){0};
    if (count == 1) grouper->lone_classes[instances->art] = cls;
    return cls;
}

static bool is_in_view(const Frame *frame, const Part *part) {
    for (int i = 0; i < part->count; i++)
        if (frame->held->energies[part->first + i] >= 0) return true;
    return false;
}

/* Returns whether the part will be seen. */
static bool enlist(Grouper *grouper, Frame *frame, Part *part, bool whole) {
    if (!is_in_view(frame, part)) return false;
    translucency_round(grouper->plan, frame, part);
    if (part->opacity == OPACITY_HIDDEN) return false;
    const LimbInstance *instances = frame->held->pose.instances + part->first;
    Link **latest = &grouper->latest[whole][instances[0].limb], *last = *latest;
    Link *link = NEW(grouper->scratch, Link);
    *link = (Link){frame, part, class_for(grouper, instances, part->count, whole), NULL};
    if (last && last->cls == link->cls && last->frame + 1 == frame && frame->held->first_tick)
        last->next = link;
    else
        *PUSH(grouper->scratch, &grouper->chains.items[link->cls->number]) = link;
    *latest = link;
    return true;
}

static void divide_frame(Grouper *grouper, Frame *frame) {
    Plan *plan = grouper->plan;
    const LimbInstance *instances = frame->held->pose.instances;
    int count = frame->held->pose.count, runs = count > 0;
    for (int i = 1; i < count; i++)
        runs += !limbs_may_merge(plan, &instances[i - 1], &instances[i]);
    frame->runs = NEW_ARRAY(plan->arena, Run, runs);
    Part *parts = arena_alloc_raw(plan->arena, count, sizeof(Part));
    Run *run = NULL;
    for (int i = 0; i < count; i++) {
        if (!run || !limbs_may_merge(plan, &instances[i - 1], &instances[i])) {
            run = &frame->runs[frame->run_count++];
            *run = (Run){.parts = parts, .whole.first = i};
        }
        if (!run->part_count ||
            !merge_pairs_join(grouper->pairs, &instances[i - 1], &instances[i])) {
            *parts++ = (Part){.first = i};
            run->part_count++;
        }
        run->parts[run->part_count - 1].count++;
        run->whole.count++;
    }
    for (run = frame->runs; run < frame->runs + frame->run_count; run++) {
        for (int i = 0; i < run->part_count; i++) enlist(grouper, frame, &run->parts[i], false);
        if (run->part_count > 1 && plan->policy->effort.merges)
            enlist(grouper, frame, &run->whole, true);
    }
}

static bool stays_near(const Plan *plan, const Link *from, const Link *to, float distance) {
    for (int m = 0; m < from->cls->count; m++) {
        const LimbInstance *a = &from->frame->held->pose.instances[from->part->first + m];
        const LimbInstance *b = &to->frame->held->pose.instances[to->part->first + m];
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
    *ticks = first->frame->held->ticks;
    for (; link && stays_near(plan, first, link, distance); link = link->next)
        *ticks += link->frame->held->ticks;
    return link;
}

static void add_to_pose(const Plan *plan, PartPose *pose, const Link *link) {
    const Frame *frame = link->frame;
    float alpha = part_alpha(frame, link->part);
    pose->ticks += frame->held->ticks;
    float share = (float)frame->held->ticks / (float)pose->ticks;
    for (int m = 0; m < link->cls->count; m++) {
        int at = link->part->first + m;
        PartLimb now = part_limb_from(plan, &frame->held->pose.instances[at]),
                 *mean = &pose->limbs[m];
        mean->place = affine_mix(mean->place, now.place, share);
        mean->alpha += (now.alpha / alpha - mean->alpha) * share;
        mean->norm += (now.norm - mean->norm) * share;
        mean->mass += now.mass * (float)frame->held->ticks;
        float weight = max_float(frame->held->energies[at], 1) * (float)frame->held->ticks;
        mean->weight += weight;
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
        *pose = (PartPose){cls, NEW_ARRAY(arena, PartLimb, cls->count), .index = cls->poses.count};
        *PUSH(arena, &cls->poses) = pose;
        for (; link && link != end; link = link->next) add_to_pose(plan, pose, link);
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
    choose_lead(grouper->plan->classes.items[index]);
}

void group_parts(Plan *plan) {
    Arena *scratch = arena_child(plan->arena);
    int most = 0, limbs = plan->problem->scene->limbs.count;
    for (int s = 0; s < plan->frames.count; s++)
        most = max_int(most, plan->frames.items[s].held->pose.count);
    Grouper grouper = {
        plan,
        scratch,
        merge_pairs_find(scratch, plan),
        {.arena = scratch},
        NEW_ARRAY(scratch, int, most + 1),
        .latest = {NEW_ARRAY(scratch, Link *, limbs), NEW_ARRAY(scratch, Link *, limbs)},
        .lone_classes = NEW_ARRAY(scratch, PartClass *, plan->problem->scene->arts.count)};
    for (int s = 0; s < plan->frames.count; s++) divide_frame(&grouper, &plan->frames.items[s]);
    parallel_for(plan->arena, plan->policy->threads, plan->classes.count, find_class_poses,
                 &grouper);
    arena_destroy(scratch);
    translucency_find_soft_classes(plan);
}
