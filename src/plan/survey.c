#include "plan/survey.h"

#include "base/parallel.h"

#include <string.h>

enum {
    FAINTEST_LIMB = 96, /* the alpha that a limb must add to count as seen; 255 is one pixel */
    FEW_SKINS = 3,
    LARGE_LIMB = 400, /* pixels of the shot's bounds for each limb */
    SHOTS_PER_TURN = 8
};
/* What shows of a hidden limb when those in front of it are slightly out of place. */
#define GLIMPSE 0.02F

typedef struct {
    Canvas canvas;
    LIST(LimbInstance) instances;
    LIST(bool) seen;
} Desk;

typedef struct {
    Plan *plan;
    Desk desks[PARALLEL_MAX_THREADS];
} Survey;

Rect pose_bounds(const Plan *plan, Pose pose) {
    Rect bounds = {0};
    for (int i = 0; i < pose.count; i++) {
        Rect art = plan->arts[pose.instances[i].art].bounds;
        if (!rect_is_empty(art))
            bounds = rect_union(bounds, rect_placed(rect_grown(art, 1), pose.instances[i].place));
    }
    return rect_is_empty(bounds) ? bounds : rect_grown(bounds, 2);
}

static float open_energy(const Plan *plan, const LimbInstance *instance) {
    float scale = sqrtf(fabsf(affine_determinant(instance->place)));
    return plan->arts[instance->art].edge_energy * scale * instance->alpha * instance->alpha;
}

/* With on/off alpha, nothing shows of a limb that covers under half of each pixel. */
static bool is_too_thin(const Plan *plan, const LimbInstance *instance) {
    Rect bounds = plan->arts[instance->art].bounds;
    Affine p = instance->place;
    float wide = (float)rect_width(bounds), high = (float)rect_height(bounds);
    float longest =
        max_float((p.a * p.a + p.c * p.c) * wide * wide, (p.b * p.b + p.d * p.d) * high * high);
    return fabsf(affine_determinant(p)) * wide * high <= sqrtf(longest) / 2;
}

/* Draws the limbs that are sure to be there, and notes which can be seen. A kept limb may flicker
 * or be pulled away, and one that skins change is sure only when the skins are. */
static void draw_and_note(const Plan *plan, Desk *desk, uint32_t skins, bool skins_are_sure,
                          int faintest) {
    for (int i = desk->instances.count - 1; i >= 0; i--) {
        const LimbInstance *instance = &desk->instances.items[i];
        bool is_sure = plan->scene->limbs.items[instance->limb].kept < 0 &&
                       (skins_are_sure || !plan->arts[instance->art].skins);
        desk->seen.items[i] |=
            !is_sure || ideal_draw(plan->ideal, &desk->canvas, instance, skins, 1, i) >= faintest;
    }
}

/* An edge belongs to the limb in front. */
static inline void add_edge(HeldFrame *shot, const Canvas *canvas, size_t a, size_t b,
                            float share) {
    Pixel p = canvas->pixels[a], q = canvas->pixels[b];
    if (p == q) return;
    int first = canvas->owners[a], second = canvas->owners[b];
    float energy = (float)pixel_distance(p, q) * share,
          *owned = &shot->energies[max_int(first, second)];
    if (*owned >= 0) *owned += energy;
    if (first != second && pixel_alpha(p & q) >= 128) shot->seam_energy += energy;
}

/* One pixel in four, staggered, is enough to weigh a limb. */
static void add_edges(HeldFrame *shot, const Canvas *canvas, float share) {
    size_t width = rect_width(canvas->rect), height = rect_height(canvas->rect);
    for (size_t y = 0; y + 1 < height; y++)
        for (size_t x = (y * 3 + (y >> 2)) & 3; x + 1 < width; x += 4) {
            add_edge(shot, canvas, y * width + x, y * width + x + 1, share * 4);
            add_edge(shot, canvas, y * width + x, (y + 1) * width + x, share * 4);
        }
}

/* Large limbs can be weighed at half size. Small ones cannot be told from the blur of their cover.
 */
static int reduction_for(const Plan *plan, const HeldFrame *shot) {
    return !plan->scene->pixel_art && plan->options->effort < 2 &&
                   rect_area(shot->bounds) > (size_t)shot->pose.count * LARGE_LIMB
               ? 2
               : 1;
}

static void lay_out(Desk *desk, Pose pose, Affine reduce, Arena *arena) {
    desk->instances.count = desk->seen.count = 0;
    for (int i = 0; i < pose.count; i++) {
        LimbInstance instance = pose.instances[i];
        instance.place = affine_compose(reduce, instance.place);
        *PUSH(arena, &desk->instances) = instance;
        *PUSH(arena, &desk->seen) = false;
    }
}

/* With few skins, every combination is drawn. With more, a limb is hidden only if no skin has a
 * part in hiding it, and a few skins are drawn to weigh the limbs. */
static void survey_shot(const Plan *plan, HeldFrame *shot, int number, Desk *desk, Arena *arena) {
    int skins = plan->scene->vocabulary.skins.count, reduction = reduction_for(plan, shot);
    const Affine reduce = {1.0F / (float)reduction, 0, 0, 1.0F / (float)reduction, 0, 0};
    lay_out(desk, shot->pose, reduce, arena);
    Rect bounds = rect_grown(rect_placed(shot->bounds, reduce), reduction - 1);
    bool is_exhaustive = skins <= FEW_SKINS;
    int passes = is_exhaustive ? 1 << skins : SKINS_PER_SHOT + 2,
        faintest = FAINTEST_LIMB / (reduction * reduction);
    for (int pass = 0; pass < passes; pass++) {
        canvas_reset(arena, &desk->canvas, bounds);
        uint32_t worn =
            is_exhaustive ? (uint32_t)pass : skins_on_pass(skins, number, max_int(pass - 1, 0));
        draw_and_note(plan, desk, worn, is_exhaustive || pass, faintest);
        add_edges(shot, &desk->canvas, (float)reduction / (float)passes);
    }
    for (int i = 0; i < shot->pose.count; i++) {
        const LimbInstance *instance = &shot->pose.instances[i];
        if (!desk->seen.items[i]) shot->energies[i] = -1;
        float share = plan->scene->limbs.items[instance->limb].kept < 0 ? GLIMPSE : 1;
        if (shot->energies[i] >= 0) shot->energies[i] += share * open_energy(plan, instance);
    }
}

static bool have_same_limbs(const HeldFrame *a, const HeldFrame *b) {
    bool same = a->animation == b->animation && a->pose.count == b->pose.count;
    for (int i = 0; i < a->pose.count && same; i++) {
        const LimbInstance *p = &a->pose.instances[i], *q = &b->pose.instances[i];
        same = p->limb == q->limb && p->art == q->art && p->alpha == q->alpha;
    }
    return same;
}

/* Every other tick of a smooth movement is like the two around it, and need not be drawn. */
static bool is_in_between(const Plan *plan, int s) {
    const HeldFrame *shot = &plan->shots.items[s];
    return s % 2 && s + 1 < plan->shots.count && shot->ticks == 1 && plan->options->effort < 2 &&
           !plan->scene->pixel_art && have_same_limbs(shot - 1, shot) &&
           have_same_limbs(shot, shot + 1);
}

static void infer_from_neighbours(HeldFrame *shot) {
    shot->seam_energy = (shot[-1].seam_energy + shot[1].seam_energy) / 2;
    for (int i = 0; i < shot->pose.count; i++) {
        float before = shot[-1].energies[i], after = shot[1].energies[i];
        if (shot->energies[i] < 0) continue;
        shot->energies[i] =
            before < 0 && after < 0 ? -1 : (max_float(before, 0) + max_float(after, 0)) / 2;
    }
}

static void survey_some(void *context, int turn, const Worker *worker) {
    Survey *survey = context;
    Plan *plan = survey->plan;
    for (int s = turn * SHOTS_PER_TURN; s < min_int((turn + 1) * SHOTS_PER_TURN, plan->shots.count);
         s++) {
        HeldFrame *shot = &plan->shots.items[s];
        shot->bounds = pose_bounds(plan, shot->pose);
        if (shot->pose.count && !is_in_between(plan, s))
            survey_shot(plan, shot, s, &survey->desks[worker->number], worker->arena);
    }
}

/* A limb that is never seen would only keep its neighbours from merging. */
static void drop_unseen(Plan *plan) {
    bool *seen = NEW_ARRAY(plan->arena, bool, plan->scene->limbs.count);
    for (int s = 0; s < plan->shots.count; s++) {
        const HeldFrame *shot = &plan->shots.items[s];
        for (int i = 0; i < shot->pose.count; i++)
            seen[shot->pose.instances[i].limb] |= shot->energies[i] >= 0;
    }
    if (!memchr(seen, false, plan->scene->limbs.count)) return;
    for (int s = 0; s < plan->shots.count; s++) {
        HeldFrame *shot = &plan->shots.items[s];
        Pose kept = {arena_alloc_raw(plan->arena, shot->pose.count, sizeof(LimbInstance)), 0};
        for (int i = 0; i < shot->pose.count; i++) {
            if (!seen[shot->pose.instances[i].limb]) continue;
            shot->energies[kept.count] = shot->energies[i];
            kept.instances[kept.count++] = shot->pose.instances[i];
        }
        shot->pose = kept;
    }
}

void survey_shots(Plan *plan) {
    for (int s = 0; s < plan->shots.count; s++) {
        HeldFrame *shot = &plan->shots.items[s];
        shot->energies = NEW_ARRAY(plan->arena, float, shot->pose.count);
        for (int i = 0; i < shot->pose.count; i++) {
            const LimbInstance *instance = &shot->pose.instances[i];
            if (is_too_thin(plan, instance))
                shot->energies[i] = -1;
            else if (plan->tactics.simple)
                shot->energies[i] = open_energy(plan, instance);
        }
    }
    if (plan->tactics.simple) return;
    Survey survey = {.plan = plan};
    Arena *scratch = arena_child(plan->arena);
    int turns = (plan->shots.count + SHOTS_PER_TURN - 1) / SHOTS_PER_TURN;
    parallel_for(scratch, plan->threads, turns, survey_some, &survey);
    arena_destroy(scratch);
    for (int s = 0; s < plan->shots.count; s++)
        if (is_in_between(plan, s)) infer_from_neighbours(&plan->shots.items[s]);
    drop_unseen(plan);
}
