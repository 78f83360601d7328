#include "plan/polish.h"

#include "base/parallel.h"
#include "plan/assign.h"
#include "plan/error.h"
#include "plan/matrices.h"
#include "plan/measure.h"
#include "plan/paint.h"
#include "plan/survey.h"

/* A showing is worth painting if its modelled error is within this factor of the present one's. */
#define CLOSE_CALL 1.8F
enum { MOST_RIVALS = 5 };

typedef struct {
    Canvas canvas;
    Painting painting;
} Easel;

typedef struct {
    const Plan *plan;
    const Pixel *texels;
    Easel easels[PARALLEL_MAX_THREADS];
} Studio;

typedef struct {
    Showing best[MOST_RIVALS]; /* by rising modelled error */
    int count;
    float limit;
} Rivals;

static void enter(Rivals *rivals, Showing showing) {
    if (showing.error >= rivals->limit) return;
    int at = min_int(rivals->count, MOST_RIVALS - 1);
    rivals->count = at + 1;
    for (; at && rivals->best[at - 1].error > showing.error; at--)
        rivals->best[at] = rivals->best[at - 1];
    rivals->best[at] = showing;
    if (rivals->count == MOST_RIVALS) rivals->limit = rivals->best[MOST_RIVALS - 1].error;
}

static Rivals find_rivals(const Plan *plan, const Placement *placement) {
    const Sighting *sighting = placement->sighting;
    const Showing *now = &placement->showing;
    Rivals rivals = {.limit = CLOSE_CALL * now->error};
    for (int p = 0; p < sighting->kind->pictures.count; p++) {
        Picture *picture = sighting->kind->pictures.items[p];
        if (!picture->uses) continue;
        if (picture != now->picture || now->turned)
            enter(&rivals, error_direct(plan, sighting, picture, rivals.limit));
        if (picture->turned_uses && (picture != now->picture || !now->turned))
            enter(&rivals, matrices_turn(plan, sighting, picture));
    }
    return rivals;
}

static int64_t painted_error(const Studio *studio, Easel *easel, const HeldFrame *shot, Rect rect,
                             Arena *arena) {
    paint_shot(arena, &easel->painting, rect, shot, 0, studio->texels);
    int64_t error = 0;
    for (int y = rect.top; y < rect.bottom; y++) {
        const Pixel *ideal = easel->canvas.pixels + rect_offset(easel->canvas.rect, rect.left, y);
        const Painted *painted = easel->painting.pixels + rect_offset(rect, rect.left, y);
        for (int x = 0; x < rect_width(rect); x++)
            error += pixel_distance(ideal[x], painted[x].shown);
    }
    return error;
}

static void polish_part(const Studio *studio, Easel *easel, HeldFrame *shot, Placement *placement,
                        Arena *arena) {
    const Plan *plan = studio->plan;
    Rivals rivals = find_rivals(plan, placement);
    Pose own = {shot->pose.instances + placement->first, placement->count};
    Rect rect = rect_intersection(pose_bounds(plan, own), easel->canvas.rect);
    if (!rivals.count || rect_is_empty(rect)) return;
    Showing best = placement->showing;
    int64_t least = painted_error(studio, easel, shot, rect, arena);
    for (int i = 0; i < rivals.count; i++) {
        placement->showing = rivals.best[i];
        if (measure_shot(plan, shot, &shot->line).limit ||
            matrices_count(shot) > plan->budget.matrices)
            continue;
        int64_t error = painted_error(studio, easel, shot, rect, arena);
        if (error >= least) continue;
        least = error;
        best = rivals.best[i];
    }
    placement->showing = best;
}

static void polish_shot(void *context, int index, const Worker *worker) {
    Studio *studio = context;
    HeldFrame *shot = &studio->plan->shots.items[index];
    Easel *easel = &studio->easels[worker->number];
    canvas_reset(worker->arena, &easel->canvas, shot->bounds);
    ideal_draw_pose(studio->plan->ideal, &easel->canvas, shot->pose, 0, 1);
    for (int i = 0; i < shot->shown_count; i++) {
        Placement *placement = shot->shown[i];
        /* A part that is being held steady must stay so, and one with skins has other looks. */
        if (placement->sighting->ticks == shot->ticks && !placement->is_in_step &&
            !placement->sighting->kind->skins)
            polish_part(studio, easel, shot, placement, worker->arena);
    }
}

void polish_showings(Plan *plan, const Pixel *texels) {
    Arena *scratch = arena_child(plan->arena);
    parallel_for(scratch, plan->threads, plan->shots.count, polish_shot,
                 &(Studio){plan, .texels = texels});
    arena_destroy(scratch);
    assign_count_uses(plan);
}
