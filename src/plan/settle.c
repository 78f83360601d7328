#include "plan/settle.h"

#include "base/parallel.h"
#include "plan/error.h"
#include "plan/picture.h"

#include <float.h>

typedef struct {
    Plan *plan;
    Menu *bought;
} Settling;

/* What dropping a kind's least useful picture would cost. */
typedef struct {
    int offer;
    double rate; /* error for each byte; DBL_MAX if none can go */
} Sacrifice;

static int best_picture(const Plan *plan, const Sighting *sighting) {
    const Kind *kind = sighting->kind;
    int best = 0;
    float least = FLT_MAX;
    for (int p = 0; p < kind->pictures.count; p++) {
        float error = error_at_best(plan, sighting, kind->pictures.items[p], least);
        if (error < least) best = p;
        least = min_float(least, error);
    }
    return best;
}

/* Mixes a sighting, taken back into the picture's coordinates, into a weighted mean pose. */
static void add_to_mean(Member *mean, const Sighting *sighting, float counts, Showing showing) {
    float x = showing.flip_x ? -1 : 1, y = showing.flip_y ? -1 : 1;
    Affine back = {
        x, 0, 0, y, -x * (float)showing.x / SUBPIXELS, -y * (float)showing.y / SUBPIXELS};
    for (int m = 0; m < sighting->kind->count; m++) {
        const Member *member = &sighting->members[m];
        mean[m].weight += member->weight * counts;
        float share = member->weight * counts / mean[m].weight;
        mean[m].place = affine_mix(mean[m].place, affine_compose(back, member->place), share);
        mean[m].alpha += (member->alpha - mean[m].alpha) * share;
    }
}

/* One step of Lloyd's algorithm, for the pictures that are not drawn yet. */
static void recentre(const Plan *plan, Kind *kind, Arena *scratch) {
    Member *means = NEW_ARRAY(scratch, Member, kind->pictures.count * kind->count);
    const float *shares = sample_shares(scratch, kind);
    for (int i = 0; i < kind->sample.count; i++) {
        const Sighting *sighting = kind->sample.items[i];
        if (shares[i] <= 0) continue;
        int p = best_picture(plan, sighting);
        Showing showing = error_direct(plan, sighting, kind->pictures.items[p], FLT_MAX);
        if (!kind->pictures.items[p]->looks)
            add_to_mean(means + p * kind->count, sighting, shares[i], showing);
    }
    for (int p = 0; p < kind->pictures.count; p++)
        for (int m = 0; m < kind->count; m++) {
            Member *mean = &means[p * kind->count + m], *pose = &kind->pictures.items[p]->pose[m];
            /* The mean of poses that are far apart is a shrunken limb, not a better one. */
            float area = affine_determinant(mean->place) / affine_determinant(pose->place);
            if (mean->weight <= 0 || area < 0.85F || area > 1.2F) continue;
            pose->place = mean->place;
            pose->alpha = mean->alpha;
        }
}

static void centre_kind(void *context, int index, const Worker *worker) {
    Settling *settling = context;
    const Plan *plan = settling->plan;
    Kind *kind = plan->kinds.items[index];
    bool any_undrawn = false;
    for (int p = 0; p < kind->pictures.count; p++) {
        Picture **picture = &kind->pictures.items[p];
        if ((*picture)->looks) continue;
        *picture =
            picture_propose(worker->arena, kind, (*picture)->pose, 1); /* the menu keeps its own */
        any_undrawn = true;
    }
    Arena *scratch = arena_child(worker->arena);
    int steps = any_undrawn && !plan->scene->pixel_art
                    ? 1 + plan->options->effort * plan->options->effort
                    : 0;
    for (int step = 0; step < steps; step++) recentre(plan, kind, scratch);
    arena_destroy(scratch);
}

typedef struct {
    const Plan *plan;
    LIST(Picture *) undrawn;
} Drawing;

static void draw_one(void *context, int index, const Worker *worker) {
    Drawing *drawing = context;
    picture_draw(worker->arena, drawing->plan, drawing->undrawn.items[index], NULL);
}

static void cost_kind(void *context, int index, const Worker *worker) {
    Settling *settling = context;
    Kind *kind = settling->plan->kinds.items[index];
    Menu *menu = &settling->bought[index];
    *menu = (Menu){worker->arena, kind, .stride = sample_stride(kind)};
    for (int p = 0; p < kind->pictures.count; p++) {
        kind->pictures.items[p]->is_dropped = kind->pictures.items[p]->is_needed = false;
        menu_offer(settling->plan, menu, kind->pictures.items[p]);
    }
}

Menu *settle_pictures(Arena *arena, Plan *plan) {
    int threads = plan->tactics.simple ? 1 : plan->threads;
    Settling settling = {plan, NEW_ARRAY(arena, Menu, plan->kinds.count)};
    parallel_for(arena, threads, plan->kinds.count, centre_kind, &settling);
    Drawing drawing = {.plan = plan};
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < plan->kinds.items[k]->pictures.count; p++) {
            Picture *picture = plan->kinds.items[k]->pictures.items[p];
            if (!picture->looks) *PUSH(arena, &drawing.undrawn) = picture;
        }
    parallel_for(arena, threads, drawing.undrawn.count, draw_one, &drawing);
    parallel_for(arena, threads, plan->kinds.count, cost_kind, &settling);
    return settling.bought;
}

static Sacrifice least_useful(const Plan *plan, const Menu *menu) {
    Sacrifice least = {0, DBL_MAX};
    if (menu->offers.count < 2) return least;
    const Kind *kind = menu->kind;
    Arena *scratch = arena_child(plan->arena);
    double *losses = NEW_ARRAY(scratch, double, menu->offers.count);
    float *best = NEW_ARRAY(scratch, float, 2 * menu->stride), *second = best + menu->stride;
    int *owners = NEW_ARRAY(scratch, int, menu->stride);
    for (int i = 0; i < 2 * menu->stride; i++) best[i] = FLT_MAX;
    for (int p = 0; p < menu->offers.count; p++)
        for (int i = 0; i < menu->stride; i++) {
            float error = menu->offers.items[p].errors[i];
            second[i] = min_float(second[i], max_float(best[i], error));
            owners[i] = error < best[i] ? p : owners[i];
            best[i] = min_float(best[i], error);
        }
    const float *shares = sample_shares(scratch, kind);
    for (int i = 0; i < kind->sample.count; i++)
        losses[owners[i]] += (double)shares[i] * (second[i] - best[i]);
    /* Pixel art keeps its first picture, which is the artist's own pixels. */
    for (int p = plan->scene->pixel_art && !kind->whole; p < menu->offers.count; p++) {
        double rate = losses[p] / menu->offers.items[p].picture->cost;
        if (rate < least.rate && !menu->offers.items[p].picture->is_needed)
            least = (Sacrifice){p, rate};
    }
    arena_destroy(scratch);
    return least;
}

int64_t settle_trim(Plan *plan, Menu *bought, int bytes) {
    int64_t total = 0;
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < bought[k].offers.count; p++)
            total += bought[k].offers.items[p].picture->cost;
    if (total <= bytes) return total;
    Sacrifice *sacrifices = NEW_ARRAY(plan->arena, Sacrifice, plan->kinds.count);
    for (int k = 0; k < plan->kinds.count; k++) sacrifices[k] = least_useful(plan, &bought[k]);
    while (total > bytes) {
        int k = 0;
        for (int other = 1; other < plan->kinds.count; other++)
            if (sacrifices[other].rate < sacrifices[k].rate) k = other;
        if (sacrifices[k].rate == DBL_MAX) break;
        Menu *menu = &bought[k];
        int dropped = sacrifices[k].offer, last = --menu->offers.count;
        total -= menu->offers.items[dropped].picture->cost;
        menu->offers.items[dropped].picture->is_dropped = true;
        menu->offers.items[dropped] = menu->offers.items[last];
        menu->kind->pictures.items[dropped] = menu->kind->pictures.items[last];
        menu->kind->pictures.count = last;
        sacrifices[k] = least_useful(plan, menu);
    }
    return total;
}
