#include "plan/model/survey.h"

#include "base/parallel.h"
#include "plan/tuning.h"

#include <string.h>

enum { FEW_SKINS = 3, FRAMES_PER_TURN = 8 };
#define ALPHA_ONLY pixel_premultiply((Rgba){0, 0, 0, 255})
#define MOST_OUTLINE 2.0F /* a black outline has twice the energy of a grey one */

typedef struct {
    Canvas canvas;
    LIST(LimbInstance) instances;
    LIST(bool) seen;
} Workspace;

typedef struct {
    Problem *problem;
    const Effort *effort;
    Workspace workspaces[PARALLEL_MAX_THREADS];
} Survey;

static float open_energy(const Problem *problem, const LimbInstance *instance) {
    float scale = sqrtf(fabsf(affine_determinant(instance->place)));
    return problem->models[instance->art].edge_energy * scale * instance->alpha * instance->alpha;
}

/* With on/off alpha, nothing shows of a smoothed limb that covers under half of each pixel. */
static bool is_too_thin(const Problem *problem, const LimbInstance *instance) {
    Rect bounds = problem->models[instance->art].bounds;
    Affine p = instance->place;
    float wide = (float)rect_width(bounds), high = (float)rect_height(bounds);
    float longest =
        max_float((p.a * p.a + p.c * p.c) * wide * wide, (p.b * p.b + p.d * p.d) * high * high);
    return fabsf(affine_determinant(p)) * wide * high <= sqrtf(longest) / 2;
}

/* Draws the limbs that are sure to be there, and notes which can be seen. A kept limb may flicker
 * or be pulled away, and one that skins change is sure only when the skins are. */
static void draw_and_note(const Problem *problem, Workspace *workspace, uint32_t skins,
                          bool skins_are_sure, int faintest) {
    for (int i = workspace->instances.count - 1; i >= 0; i--) {
        const LimbInstance *instance = &workspace->instances.items[i];
        bool is_sure = problem->scene->limbs.items[instance->limb].kept < 0 &&
                       (skins_are_sure || !problem->models[instance->art].skins);
        workspace->seen.items[i] |= !is_sure || ideal_draw(problem->ideal, &workspace->canvas,
                                                           instance, skins, 1, i) >= faintest;
    }
}

/* An edge belongs to the limb in front. */
static inline void add_edge(HeldFrame *frame, const Canvas *canvas, size_t a, size_t b,
                            float share) {
    Pixel p = canvas->pixels[a], q = canvas->pixels[b];
    if (p == q) return;
    int first = canvas->owners[a], second = canvas->owners[b];
    float outline = share * (float)pixel_distance(p & ALPHA_ONLY, q & ALPHA_ONLY);
    float energy = (float)pixel_distance(p, q) * share + OUTLINE_ERROR * outline,
          *owned = &frame->energies[max_int(first, second)];
    if (*owned >= 0) *owned += energy;
    frame->outlines[max_int(first, second)] += outline;
    if (first != second && pixel_alpha(p & q) >= 128) frame->seam_energy += energy;
}

/* One pixel in four, staggered, is enough to weigh a limb. */
static void add_edges(HeldFrame *frame, const Canvas *canvas, float share) {
    size_t width = rect_width(canvas->rect), height = rect_height(canvas->rect);
    for (size_t y = 0; y + 1 < height; y++)
        for (size_t x = (y * 3 + (y >> 2)) & 3; x + 1 < width; x += 4) {
            add_edge(frame, canvas, y * width + x, y * width + x + 1, share * 4);
            add_edge(frame, canvas, y * width + x, (y + 1) * width + x, share * 4);
        }
}

/* Large limbs can be weighed at half size. Small ones cannot be told from the blur of their cover.
 */
static int reduction_for(const Effort *effort, const HeldFrame *frame) {
    return !effort->surveys_exactly &&
                   rect_area(frame->bounds) > (size_t)frame->pose.count * LARGE_LIMB
               ? 2
               : 1;
}

static void lay_out(Workspace *workspace, Pose pose, Affine reduce, Arena *arena) {
    workspace->instances.count = workspace->seen.count = 0;
    for (int i = 0; i < pose.count; i++) {
        LimbInstance instance = pose.instances[i];
        instance.place = affine_compose(reduce, instance.place);
        *PUSH(arena, &workspace->instances) = instance;
        *PUSH(arena, &workspace->seen) = false;
    }
}

/* With few skins, every combination is drawn. With more, a limb is hidden only if no skin has a
 * part in hiding it, and a few skins are drawn to weigh the limbs. */
static void survey_frame(const Problem *problem, const Effort *effort, HeldFrame *frame, int number,
                         Workspace *workspace, Arena *arena) {
    int skins = problem->scene->vocabulary.skins.count, reduction = reduction_for(effort, frame);
    const Affine reduce = {1.0F / (float)reduction, 0, 0, 1.0F / (float)reduction, 0, 0};
    lay_out(workspace, frame->pose, reduce, arena);
    Rect bounds = rect_grown(rect_placed(frame->bounds, reduce), reduction - 1);
    bool is_exhaustive = skins <= FEW_SKINS;
    int passes = is_exhaustive ? 1 << skins : SKINS_PER_FRAME + 2,
        faintest = FAINTEST_LIMB / (reduction * reduction);
    for (int pass = 0; pass < passes; pass++) {
        canvas_reset(arena, &workspace->canvas, bounds);
        uint32_t worn =
            is_exhaustive ? (uint32_t)pass : skins_on_pass(skins, number, max_int(pass - 1, 0));
        draw_and_note(problem, workspace, worn, is_exhaustive || pass, faintest);
        add_edges(frame, &workspace->canvas, (float)reduction / (float)passes);
    }
    for (int i = 0; i < frame->pose.count; i++) {
        const LimbInstance *instance = &frame->pose.instances[i];
        if (!workspace->seen.items[i]) frame->energies[i] = -1;
        float share = problem->scene->limbs.items[instance->limb].kept < 0 ? GLIMPSE : 1;
        if (frame->energies[i] >= 0) frame->energies[i] += share * open_energy(problem, instance);
        frame->outlines[i] =
            min_float(frame->outlines[i] / max_float(frame->energies[i], 1), MOST_OUTLINE);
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
static bool is_in_between(const Problem *problem, const Effort *effort, int s) {
    const HeldFrame *frame = &problem->frames.items[s];
    return s % 2 && s + 1 < problem->frames.count && frame->ticks == 1 &&
           !effort->surveys_exactly && have_same_limbs(frame - 1, frame) &&
           have_same_limbs(frame, frame + 1);
}

static void infer_from_neighbours(HeldFrame *frame) {
    frame->seam_energy = (frame[-1].seam_energy + frame[1].seam_energy) / 2;
    for (int i = 0; i < frame->pose.count; i++) {
        float before = frame[-1].energies[i], after = frame[1].energies[i];
        frame->outlines[i] = (frame[-1].outlines[i] + frame[1].outlines[i]) / 2;
        if (frame->energies[i] < 0) continue;
        frame->energies[i] =
            before < 0 && after < 0 ? -1 : (max_float(before, 0) + max_float(after, 0)) / 2;
    }
}

static void survey_some(void *context, int turn, const Worker *worker) {
    Survey *survey = context;
    Problem *problem = survey->problem;
    for (int s = turn * FRAMES_PER_TURN;
         s < min_int((turn + 1) * FRAMES_PER_TURN, problem->frames.count); s++) {
        HeldFrame *frame = &problem->frames.items[s];
        frame->bounds = problem_pose_bounds(problem, frame->pose);
        if (frame->pose.count && !is_in_between(problem, survey->effort, s))
            survey_frame(problem, survey->effort, frame, s, &survey->workspaces[worker->number],
                         worker->arena);
    }
}

/* A limb that is never seen would only keep its neighbours from merging. */
static void drop_unseen(Arena *arena, Problem *problem) {
    bool *seen = NEW_ARRAY(arena, bool, problem->scene->limbs.count);
    for (int s = 0; s < problem->frames.count; s++) {
        const HeldFrame *frame = &problem->frames.items[s];
        for (int i = 0; i < frame->pose.count; i++)
            seen[frame->pose.instances[i].limb] |= frame->energies[i] >= 0;
    }
    if (!memchr(seen, false, problem->scene->limbs.count)) return;
    for (int s = 0; s < problem->frames.count; s++) {
        HeldFrame *frame = &problem->frames.items[s];
        Pose kept = {arena_alloc_raw(arena, frame->pose.count, sizeof(LimbInstance)), 0};
        for (int i = 0; i < frame->pose.count; i++) {
            if (!seen[frame->pose.instances[i].limb]) continue;
            frame->energies[kept.count] = frame->energies[i];
            frame->outlines[kept.count] = frame->outlines[i];
            kept.instances[kept.count++] = frame->pose.instances[i];
        }
        frame->pose = kept;
    }
}

void survey_frames(Arena *arena, Problem *problem, const Policy *policy) {
    for (int s = 0; s < problem->frames.count; s++) {
        HeldFrame *frame = &problem->frames.items[s];
        frame->energies = NEW_ARRAY(arena, float, frame->pose.count);
        frame->outlines = NEW_ARRAY(arena, float, frame->pose.count);
        for (int i = 0; i < frame->pose.count; i++) {
            const LimbInstance *instance = &frame->pose.instances[i];
            if (!policy->art.keeps_pixels && is_too_thin(problem, instance))
                frame->energies[i] = -1;
            else if (!policy->effort.surveys)
                frame->energies[i] = open_energy(problem, instance);
        }
    }
    if (!policy->effort.surveys) return;
    Survey survey = {problem, .effort = &policy->effort};
    Arena *scratch = arena_child(arena);
    int turns = (problem->frames.count + FRAMES_PER_TURN - 1) / FRAMES_PER_TURN;
    parallel_for(scratch, policy->threads, turns, survey_some, &survey);
    arena_destroy(scratch);
    for (int s = 0; s < problem->frames.count; s++)
        if (is_in_between(problem, &policy->effort, s))
            infer_from_neighbours(&problem->frames.items[s]);
    drop_unseen(arena, problem);
}
