#include "plan/group.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "plan/bonds.h"
#include "plan/translucency.h"

/* A part is calm while no corner of it strays this far, in pixels, and no alpha this much. */
#define CALM_DISTANCE 0.3F
#define CALM_FADE 0.02F
#define SAME_DISTANCE 0.002F
enum { SHORTEST_CALM = 6 }; /* ticks; anything shorter is the turning point of a real movement */

/* A placement, and the next of the same kind and first limb in the following shot. */
typedef struct Link {
    HeldFrame *shot;
    Placement *placement;
    Kind *kind;
    struct Link *next;
} Link;

typedef LIST(Link *) Chains;

typedef struct {
    Plan *plan;
    Arena *scratch;
    const Bonds *bonds;
    Interner kinds;
    int *key;
    Link **latest[2];    /* for parts and for whole runs: each limb's last link */
    Kind **lone_kinds;   /* for each Art, the kind that is made of it alone */
    LIST(Chains) chains; /* for each kind */
} Grouper;

static Kind *kind_for(Grouper *grouper, const LimbInstance *instances, int count, bool whole) {
    Plan *plan = grouper->plan;
    if (count == 1 && grouper->lone_kinds[instances->art])
        return grouper->lone_kinds[instances->art];
    for (int i = 0; i < count; i++) grouper->key[i] = instances[i].art;
    grouper->key[count] = whole;
    int number = intern_add(&grouper->kinds, grouper->key, (count + 1) * sizeof(int));
    if (number < plan->kinds.count) return plan->kinds.items[number];
    Kind *kind = NEW(plan->arena, Kind);
    const ArtModel *first = &plan->arts[instances[0].art];
    *kind = (Kind){arena_copy(plan->arena, grouper->key, count, sizeof(int)),
                   count,
                   number,
                   .whole = whole,
                   .skins = first->skins,
                   .recolours = first->recolours};
    *PUSH(plan->arena, &plan->kinds) = kind;
    *PUSH(grouper->scratch, &grouper->chains) = (Chains){0};
    if (count == 1) grouper->lone_kinds[instances->art] = kind;
    return kind;
}

static bool is_in_view(const HeldFrame *shot, const Placement *placement) {
    for (int i = 0; i < placement->count; i++)
        if (shot->energies[placement->first + i] >= 0) return true;
    return false;
}

/* Returns whether the placement will be seen. */
static bool enlist(Grouper *grouper, HeldFrame *shot, Placement *placement, bool whole) {
    if (!is_in_view(shot, placement)) return false;
    translucency_round(grouper->plan, shot, placement);
    if (placement->opacity == OPACITY_HIDDEN) return false;
    const LimbInstance *instances = shot->pose.instances + placement->first;
    Link **latest = &grouper->latest[whole][instances[0].limb], *last = *latest;
    Link *link = NEW(grouper->scratch, Link);
    *link = (Link){shot, placement, kind_for(grouper, instances, placement->count, whole), NULL};
    if (last && last->kind == link->kind && last->shot + 1 == shot && shot->first_tick)
        last->next = link;
    else
        *PUSH(grouper->scratch, &grouper->chains.items[link->kind->number]) = link;
    *latest = link;
    return true;
}

static void divide_shot(Grouper *grouper, HeldFrame *shot) {
    Plan *plan = grouper->plan;
    const LimbInstance *instances = shot->pose.instances;
    int count = shot->pose.count, runs = count > 0;
    for (int i = 1; i < count; i++)
        runs += !stamps_may_merge(plan, &instances[i - 1], &instances[i]);
    shot->runs = NEW_ARRAY(plan->arena, Run, runs);
    Placement *parts = arena_alloc_raw(plan->arena, count, sizeof(Placement));
    Run *run = NULL;
    for (int i = 0; i < count; i++) {
        if (!run || !stamps_may_merge(plan, &instances[i - 1], &instances[i])) {
            run = &shot->runs[shot->run_count++];
            *run = (Run){.parts = parts, .whole.first = i};
        }
        if (!run->part_count || !bonds_join(grouper->bonds, &instances[i - 1], &instances[i])) {
            *parts++ = (Placement){.first = i};
            run->part_count++;
        }
        run->parts[run->part_count - 1].count++;
        run->whole.count++;
    }
    for (run = shot->runs; run < shot->runs + shot->run_count; run++) {
        for (int i = 0; i < run->part_count; i++) enlist(grouper, shot, &run->parts[i], false);
        if (run->part_count > 1 && !plan->tactics.simple) enlist(grouper, shot, &run->whole, true);
    }
}

static bool stays_near(const Plan *plan, const Link *from, const Link *to, float distance) {
    for (int m = 0; m < from->kind->count; m++) {
        const LimbInstance *a = &from->shot->pose.instances[from->placement->first + m];
        const LimbInstance *b = &to->shot->pose.instances[to->placement->first + m];
        Affine p = a->place, q = b->place;
        Affine change = {q.a - p.a, q.b - p.b, q.c - p.c, q.d - p.d, q.x - p.x, q.y - p.y};
        Rect r = plan->arts[a->art].bounds;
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
    *ticks = first->shot->ticks;
    for (; link && stays_near(plan, first, link, distance); link = link->next)
        *ticks += link->shot->ticks;
    return link;
}

static void add_to_sighting(const Plan *plan, Sighting *sighting, const Link *link) {
    const HeldFrame *shot = link->shot;
    float alpha = placement_alpha(shot, link->placement);
    sighting->ticks += shot->ticks;
    float share = (float)shot->ticks / (float)sighting->ticks;
    for (int m = 0; m < link->kind->count; m++) {
        int at = link->placement->first + m;
        Member now = member_from_stamp(plan, &shot->pose.instances[at]),
               *mean = &sighting->members[m];
        mean->place = affine_mix(mean->place, now.place, share);
        mean->alpha += (now.alpha / alpha - mean->alpha) * share;
        mean->norm += (now.norm - mean->norm) * share;
        mean->mass += now.mass * (float)shot->ticks;
        float weight = max_float(shot->energies[at], 1) * (float)shot->ticks;
        mean->weight += weight;
        sighting->weight += weight;
    }
    link->placement->sighting = sighting;
}

static void sight_chain(Arena *arena, const Plan *plan, Link *link) {
    float calm = plan->scene->pixel_art ? CALM_DISTANCE / 2 : CALM_DISTANCE;
    while (link) {
        int ticks;
        Link *end = stretch_end(plan, link, calm, &ticks);
        if (ticks < SHORTEST_CALM && end != link->next)
            end = stretch_end(plan, link, SAME_DISTANCE, &ticks);
        Kind *kind = link->kind;
        Sighting *sighting = NEW(arena, Sighting);
        *sighting =
            (Sighting){kind, NEW_ARRAY(arena, Member, kind->count), .index = kind->sightings.count};
        *PUSH(arena, &kind->sightings) = sighting;
        for (; link && link != end; link = link->next) add_to_sighting(plan, sighting, link);
    }
}

static void choose_lead(Kind *kind) {
    double heaviest = 0;
    for (int m = 0; m < kind->count && kind->count > 1; m++) {
        double weight = 0;
        for (int i = 0; i < kind->sightings.count; i++)
            weight += kind->sightings.items[i]->members[m].weight;
        if (weight <= heaviest) continue;
        heaviest = weight;
        kind->lead = m;
    }
}

static void sight_kind(void *context, int index, const Worker *worker) {
    const Grouper *grouper = context;
    const Chains *chains = &grouper->chains.items[index];
    for (int i = 0; i < chains->count; i++)
        sight_chain(worker->arena, grouper->plan, chains->items[i]);
    choose_lead(grouper->plan->kinds.items[index]);
}

void group_shots(Plan *plan) {
    Arena *scratch = arena_child(plan->arena);
    int most = 0, limbs = plan->scene->limbs.count;
    for (int s = 0; s < plan->shots.count; s++)
        most = max_int(most, plan->shots.items[s].pose.count);
    Grouper grouper = {
        plan,
        scratch,
        bonds_find(scratch, plan),
        {.arena = scratch},
        NEW_ARRAY(scratch, int, most + 1),
        .latest = {NEW_ARRAY(scratch, Link *, limbs), NEW_ARRAY(scratch, Link *, limbs)},
        .lone_kinds = NEW_ARRAY(scratch, Kind *, plan->scene->arts.count)};
    for (int s = 0; s < plan->shots.count; s++) divide_shot(&grouper, &plan->shots.items[s]);
    parallel_for(plan->arena, plan->threads, plan->kinds.count, sight_kind, &grouper);
    arena_destroy(scratch);
    translucency_find_soft_kinds(plan);
}
