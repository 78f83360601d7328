#include "plan/picture/polish.h"

#include "base/parallel.h"
#include "plan/assign/assign.h"
#include "plan/assign/matrices.h"
#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/picture/paint.h"
#include "plan/tuning.h"

enum { MOST_ALTERNATIVES = 5 };

typedef struct {
    Canvas canvas;
    Painting painting;
} Workspace;

typedef struct {
    const Plan *plan;
    const Pixel *texels;
    Workspace workspaces[PARALLEL_MAX_THREADS];
} Polishing;

typedef struct {
    Assignment best[MOST_ALTERNATIVES]; /* by rising modelled error */
    int count;
    float limit;
} Alternatives;

static void enter(Alternatives *alternatives, Assignment assignment) {
    /* Pixel by pixel, any dither is worse than none, so painting cannot judge one. */
    if (assignment.error >= alternatives->limit || assignment.picture->grain > 0) return;
    int at = min_int(alternatives->count, MOST_ALTERNATIVES - 1);
    alternatives->count = at + 1;
    for (; at && alternatives->best[at - 1].error > assignment.error; at--)
        alternatives->best[at] = alternatives->best[at - 1];
    alternatives->best[at] = assignment;
    if (alternatives->count == MOST_ALTERNATIVES)
        alternatives->limit = alternatives->best[MOST_ALTERNATIVES - 1].error;
}

static Alternatives find_alternatives(const Plan *plan, const Placement *part) {
    const PartPose *pose = part->pose;
    const Assignment *now = &part->assignment;
    Alternatives alternatives = {.limit = CLOSE_CALL * now->error};
    for (int p = 0; p < plan->pictures[pose->cls->number].count; p++) {
        Picture *picture = plan->pictures[pose->cls->number].items[p];
        if (!picture->uses) continue;
        if (picture != now->picture || now->turned)
            enter(&alternatives, error_direct(plan, pose, picture, alternatives.limit));
        if (picture->turned_uses && (picture != now->picture || !now->turned))
            enter(&alternatives, matrices_turn(plan, pose, picture));
    }
    return alternatives;
}

static int64_t painted_error(const Polishing *polishing, Workspace *workspace, const Frame *frame,
                             Rect rect, Arena *arena) {
    paint_frame(arena, &workspace->painting, rect, frame, 0, polishing->texels);
    int64_t error = 0;
    for (int y = rect.top; y < rect.bottom; y++) {
        const Pixel *ideal =
            workspace->canvas.pixels + rect_offset(workspace->canvas.rect, rect.left, y);
        const Painted *painted = workspace->painting.pixels + rect_offset(rect, rect.left, y);
        for (int x = 0; x < rect_width(rect); x++)
            error += pixel_distance(ideal[x], painted[x].shown);
    }
    return error;
}

static void polish_part(const Polishing *polishing, Workspace *workspace, Frame *frame,
                        Placement *part, Arena *arena) {
    const Plan *plan = polishing->plan;
    Alternatives alternatives = find_alternatives(plan, part);
    Pose own = {frame->held->pose.instances + part->part->first, part->part->count};
    Rect rect = rect_intersection(problem_pose_bounds(plan->problem, own), workspace->canvas.rect);
    if (!alternatives.count || part->assignment.picture->grain > 0 || rect_is_empty(rect)) return;
    Assignment best = part->assignment;
    int line;
    int64_t least = painted_error(polishing, workspace, frame, rect, arena);
    for (int i = 0; i < alternatives.count; i++) {
        part->assignment = alternatives.best[i];
        if (measure_frame(plan, frame, &line).limit ||
            matrices_count(frame) > plan->policy->budget.matrices)
            continue;
        int64_t error = painted_error(polishing, workspace, frame, rect, arena);
        if (error >= least) continue;
        least = error;
        best = alternatives.best[i];
    }
    part->assignment = best;
}

static void polish_frame(void *context, int index, const Worker *worker) {
    Polishing *polishing = context;
    Frame *frame = &polishing->plan->frames.items[index];
    Workspace *workspace = &polishing->workspaces[worker->number];
    canvas_reset(worker->arena, &workspace->canvas, frame->held->bounds);
    ideal_draw_pose(polishing->plan->problem->ideal, &workspace->canvas, frame->held->pose, 0, 1);
    for (int i = 0; i < frame->shown_count; i++) {
        Placement *part = &frame->shown[i];
        /* A part that is being held steady must stay so, and one with skins has other looks. */
        if (part->pose->ticks == frame->held->ticks && part->stillness < SWIFT &&
            !part->is_in_step && !part->pose->cls->skins)
            polish_part(polishing, workspace, frame, part, worker->arena);
    }
}

void polish_assignments(Plan *plan, const Pixel *texels) {
    Arena *scratch = arena_child(plan->arena);
    parallel_for(scratch, plan->policy->threads, plan->frames.count, polish_frame,
                 &(Polishing){plan, .texels = texels});
    arena_destroy(scratch);
    assign_count_uses(plan);
}
