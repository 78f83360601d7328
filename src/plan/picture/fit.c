#include "plan/picture/fit.h"

#include "base/parallel.h"
#include "plan/picture/paint.h"
#include "plan/picture/polish.h"
#include "plan/picture/rim.h"
#include "plan/tuning.h"

#include <string.h>

enum {
    MOST_WORKERS = 4, /* each has sums for every texel */
    MOST_FITTED_FRAMES = 4096,
    HEAVIEST_FRAME = 8,
    GHOST_SLACK = 8, /* one step of the console's colours */

    SHARPNESS_FRAMES = 16,
    STRENGTH_ONE = 256,
    STRENGTHS = 3
};

typedef struct {
    uint32_t count, channels[4];
    int32_t clear_error; /* of leaving the texel out, less the ideal's own energy; in 64ths */
} Sums;

typedef struct {
    Canvas canvas;
    Painting painting;
    Sums *sums;
    int64_t edges[STRENGTHS + 1]; /* of the frames at each strength, and of the ideals */
} Workspace;

typedef struct {
    Picture *picture;
    Look *look;
} FittedLook;

typedef struct {
    const Plan *plan;
    Arena *arena;
    LIST(FittedLook) looks;
    LIST(const Frame *) frames; /* those that are fitted to */
    int texel_count, strength;
    Pixel *texels[STRENGTHS]; /* as painted with none, half and all of the fit */
    bool *is_edge;            /* for each texel: only these may change between solid and clear */
    Workspace workspaces[MOST_WORKERS];
} Fit;

static void list_looks(Fit *fit) {
    const Plan *plan = fit->plan;
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++) {
            Picture *picture = plan->pictures[k].items[p];
            for (int i = 0; i < picture->look_count && picture->uses; i++) {
                if (picture->looks[i].source != i) continue;
                picture->looks[i].first_texel = fit->texel_count;
                fit->texel_count += (int)rect_area(picture->looks[i].rect);
                *PUSH(fit->arena, &fit->looks) = (FittedLook){picture, &picture->looks[i]};
            }
        }
}

static Rgba fitted_colour(Rgba drawn, const Sums *sums, int strength) {
    if (!strength || sums->channels[3] < 64) return drawn;
    uint8_t *channels[] = {&drawn.r, &drawn.g, &drawn.b};
    float gain = 255.0F / (float)sums->channels[3], share = (float)strength / STRENGTH_ONE;
    for (int c = 0; c < 3; c++) {
        float mean = min_float((float)sums->channels[c] * gain, 255), own = *channels[c];
        *channels[c] = (uint8_t)(own + (mean - own) * share + 0.5F);
    }
    return drawn;
}

/* The palette of a recoloured picture is learnt from its texels as they were drawn. */
static int strength_for(const FittedLook *fitted, int strength) {
    return fitted->picture->cls->recolours && fitted->look == fitted->picture->looks ? 0 : strength;
}

static void prepare_texels(const Fit *fit, const FittedLook *fitted, Pixel *texels, int strength) {
    const Look *look = fitted->look;
    int own_strength = strength_for(fitted, strength), area = (int)rect_area(look->rect);
    /* A picture that turns may not grow, or its boxes might clip it. */
    Pixel clear = fitted->picture->turned_uses ? 0 : VACANT;
    for (int i = 0, at = look->first_texel; i < area; i++, at++) {
        if (look->opacity[i] == OPACITY_HIDDEN) {
            texels[at] = look->texels[i].a ? clear : 0;
            continue;
        }
        Rgba colour = fitted_colour(look->texels[i], &fit->workspaces[0].sums[at], own_strength);
        colour.a = look->opacity[i] == OPACITY_HALF ? 128 : 255;
        texels[at] = pixel_premultiply(colour);
    }
}

static void begin_look(void *context, int index, const Worker *worker) {
    (void)worker;
    const Fit *fit = context;
    const Look *look = fit->looks.items[index].look;
    int area = (int)rect_area(look->rect);
    memset(fit->workspaces[0].sums + look->first_texel, 0, area * sizeof(Sums));
    /* Where soft areas blend, the solid layer ends against them and not against the background. */
    bool has_soft_area = memchr(look->opacity, OPACITY_HALF, area);
    for (int i = 0; i < area; i++)
        fit->is_edge[look->first_texel + i] = look->texels[i].a < (has_soft_area ? SOFT_HIGH : 250);
    prepare_texels(fit, &fit->looks.items[index], fit->texels[0], 0);
}

static inline void add_sample(Sums *sums, Pixel ideal, Pixel without, int weight, bool is_edge) {
    sums->count += weight;
    for (int c = 0; c < 4; c++) sums->channels[c] += pixel_channel(ideal, c) * weight;
    if (is_edge && without)
        sums->clear_error +=
            weight * ((pixel_distance(ideal, without) - pixel_distance(ideal, 0)) / 64);
}

static void draw_both(const Fit *fit, Workspace *workspace, const Frame *frame, uint32_t skins,
                      Arena *arena) {
    canvas_reset(arena, &workspace->canvas, frame->held->bounds);
    work_add(fit->plan->problem->work, WORK_PAINTING, (int64_t)rect_area(frame->held->bounds));
    ideal_draw_pose(fit->plan->problem->ideal, &workspace->canvas, frame->held->pose, skins, 1);
    paint_frame(arena, &workspace->painting, workspace->canvas.rect, frame, skins, fit->texels[0]);
}

static void gather_frame(void *context, int turn, const Worker *worker) {
    Fit *fit = context;
    Workspace *workspace = &fit->workspaces[worker->number];
    const Frame *frame = fit->frames.items[turn];
    if (!workspace->sums) workspace->sums = NEW_ARRAY(worker->arena, Sums, fit->texel_count);
    int skins = fit->plan->problem->scene->vocabulary.skins.count,
        weight = min_int(frame->ticks, HEAVIEST_FRAME);
    for (int pass = 0; pass <= min_int(skins, SKINS_PER_FRAME); pass++) {
        draw_both(fit, workspace, frame, skins_on_pass(skins, turn, pass), worker->arena);
        for (size_t i = 0; i < rect_area(workspace->canvas.rect); i++) {
            const Painted *painted = &workspace->painting.pixels[i];
            Pixel ideal = workspace->canvas.pixels[i];
            if (painted->front != NO_TEXEL)
                add_sample(&workspace->sums[painted->front], ideal, painted->beneath, weight,
                           fit->is_edge[painted->front]);
            if (painted->vacant != NO_TEXEL)
                add_sample(&workspace->sums[painted->vacant], ideal, painted->shown, weight, true);
        }
    }
}

static void merge_sums(const Fit *fit, const Look *look) {
    int end = look->first_texel + (int)rect_area(look->rect);
    for (const Workspace *workspace = fit->workspaces + 1;
         workspace < fit->workspaces + MOST_WORKERS; workspace++)
        for (int i = look->first_texel; i < end && workspace->sums; i++) {
            Sums *total = &fit->workspaces[0].sums[i];
            total->count += workspace->sums[i].count;
            total->clear_error += workspace->sums[i].clear_error;
            for (int c = 0; c < 4; c++) total->channels[c] += workspace->sums[i].channels[c];
        }
}

/* Whether a solid texel of the fitted colour is nearer to the ideal than what lies beneath it. */
static bool is_better_solid(Rgba drawn, const Sums *sums) {
    Rgba colour = fitted_colour(drawn, sums, STRENGTH_ONE);
    const double channels[] = {colour.r, colour.g, colour.b};
    double error = 0;
    for (int c = 0; c < 3; c++) {
        double over_black = channels[c], over_white = channels[c] - 255, sum = sums->channels[c];
        error += sums->count * (over_black * over_black + over_white * over_white) -
                 2 * (over_black * sum + over_white * (sum - sums->channels[3]));
    }
    return error < 64.0 * sums->clear_error;
}

/* A texel inside a limb can pick up the colour of another limb that should have covered it, and
 * would carry that ghost into its other uses. So its mean is kept near the colours around it. */
static void clamp_to_neighbours(const Rgba *texel, int width, Sums *sums) {
    int low[3] = {255, 255, 255}, high[3] = {0, 0, 0};
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            const Rgba near = texel[y * width + x];
            const int channels[3] = {near.r, near.g, near.b};
            for (int c = 0; c < 3; c++) {
                low[c] = min_int(low[c], channels[c]);
                high[c] = max_int(high[c], channels[c]);
            }
        }
    float unit = (float)sums->channels[3] / 255, slack = GHOST_SLACK;
    for (int c = 0; c < 3; c++) {
        float tamed = min_float(max_float((float)sums->channels[c], ((float)low[c] - slack) * unit),
                                ((float)high[c] + slack) * unit);
        sums->channels[c] = (uint32_t)tamed;
    }
}

static void solve_look(void *context, int index, const Worker *worker) {
    (void)worker;
    const Fit *fit = context;
    const FittedLook *fitted = &fit->looks.items[index];
    Look *look = fitted->look;
    int width = rect_width(look->rect), area = (int)rect_area(look->rect);
    merge_sums(fit, look);
    for (int i = 0; i < area; i++) {
        Sums *sums = &fit->workspaces[0].sums[look->first_texel + i];
        if (!sums->count) continue;
        if (!fit->is_edge[look->first_texel + i]) {
            if (fitted->picture->uses > 1 && i > width && i < area - width - 1)
                clamp_to_neighbours(&look->texels[i], width, sums);
        } else if (!(look->opacity[i] & OPACITY_HALF)) {
            look->opacity[i] =
                is_better_solid(look->texels[i], sums) ? OPACITY_SOLID : OPACITY_HIDDEN;
        }
    }
    if (fitted->picture->uses > 1) rim_remove_specks(look);
    for (int s = 0; s < STRENGTHS; s++)
        prepare_texels(fit, fitted, fit->texels[s], s * STRENGTH_ONE / 2);
}

static void finish_look(void *context, int index, const Worker *worker) {
    const Fit *fit = context;
    Look *look = fit->looks.items[index].look;
    const Sums *sums = fit->workspaces[0].sums + look->first_texel;
    int strength = strength_for(&fit->looks.items[index], fit->strength);
    const Picture *picture = fit->looks.items[index].picture;
    for (int i = 0; i < (int)rect_area(look->rect); i++)
        if (look->opacity[i] != OPACITY_HIDDEN)
            look->texels[i] = fitted_colour(look->texels[i], &sums[i], strength);
    if (picture->zoom > 1 && !picture->cls->recolours)
        rim_filter(worker->arena, look, picture->zoom);
}

static void add_edge(Workspace *workspace, int strength, size_t a, size_t b) {
    Pixel p = workspace->painting.pixels[a].shown, q = workspace->painting.pixels[b].shown;
    Pixel r = workspace->canvas.pixels[a], s = workspace->canvas.pixels[b];
    if (workspace->painting.pixels[a].front == NO_TEXEL ||
        workspace->painting.pixels[b].front == NO_TEXEL)
        return;
    if (pixel_alpha(p & q) < 255 || min_int(pixel_alpha(r), pixel_alpha(s)) <= 250) return;
    workspace->edges[strength] += pixel_distance(p, q);
    if (!strength) workspace->edges[STRENGTHS] += pixel_distance(r, s);
}

static void compare_edges(void *context, int turn, const Worker *worker) {
    Fit *fit = context;
    Workspace *workspace = &fit->workspaces[worker->number];
    int frames = fit->plan->frames.count;
    const Frame *frame =
        &fit->plan->frames.items[(int64_t)turn * frames / min_int(frames, SHARPNESS_FRAMES)];
    draw_both(fit, workspace, frame, 0, worker->arena);
    size_t width = rect_width(workspace->canvas.rect), area = rect_area(workspace->canvas.rect);
    for (int strength = 0; strength < STRENGTHS; strength++) {
        if (strength)
            paint_frame(worker->arena, &workspace->painting, workspace->canvas.rect, frame, 0,
                        fit->texels[strength]);
        for (size_t i = 0; i + width < area; i++) {
            add_edge(workspace, strength, i, i + 1);
            add_edge(workspace, strength, i, i + width);
        }
    }
}

/* Edge energy is a quadratic in the strength, so three samples of it give all. */
static int choose_strength(Fit *fit, int threads) {
    parallel_for(fit->arena, threads, min_int(fit->plan->frames.count, SHARPNESS_FRAMES),
                 compare_edges, fit);
    double edges[STRENGTHS + 1] = {0};
    for (int w = 0; w < MOST_WORKERS; w++)
        for (int s = 0; s <= STRENGTHS; s++) edges[s] += (double)fit->workspaces[w].edges[s];
    int strength = STRENGTH_ONE;
    for (; strength > 0; strength -= STRENGTH_ONE / 32) {
        double t = (double)strength / STRENGTH_ONE;
        double energy = edges[0] * (2 * t - 1) * (t - 1) + edges[1] * 4 * t * (1 - t) +
                        edges[2] * t * (2 * t - 1);
        if (energy >= LEAST_SHARPNESS * edges[STRENGTHS]) break;
    }
    return strength;
}

/* A picture that is shown many times is fitted as well by a sample of them. Each frame earns a
 * share of a turn, the larger the less its pictures are used. */
static void choose_frames(Fit *fit) {
    const Plan *plan = fit->plan;
    float due = 1, most = min_float(1, (float)MOST_FITTED_FRAMES / (float)plan->frames.count);
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        float need = 0, weight = 1e-9F;
        for (int i = 0; i < frame->shown_count; i++) {
            const Picture *picture = frame->shown[i].assignment.picture;
            float samples = plan->policy->effort.fit_samples * picture->zoom * picture->zoom;
            need += (float)picture->vram *
                    min_float(2, samples * (float)frame->ticks / (float)picture->uses);
            weight += (float)picture->vram;
        }
        due += min_float(need / weight, 1) * most;
        if (due < 1) continue;
        due -= 1;
        *PUSH(fit->arena, &fit->frames) = frame;
    }
}

void fit_texels(Plan *plan) {
    Fit fit = {plan, .arena = arena_child(plan->arena)};
    int threads = min_int(plan->policy->threads, MOST_WORKERS);
    list_looks(&fit);
    for (int s = 0; s < STRENGTHS; s++)
        fit.texels[s] = arena_alloc_raw(fit.arena, fit.texel_count, sizeof(Pixel));
    fit.is_edge = arena_alloc_raw(fit.arena, fit.texel_count, sizeof(bool));
    fit.workspaces[0].sums = arena_alloc_raw(fit.arena, fit.texel_count, sizeof(Sums));
    parallel_for(fit.arena, threads, fit.looks.count, begin_look, &fit);
    if (plan->policy->effort.polishes && !plan->policy->request.picture_caps)
        polish_assignments(plan, fit.texels[0]);
    choose_frames(&fit);
    parallel_for(fit.arena, threads, fit.frames.count, gather_frame, &fit);
    parallel_for(fit.arena, threads, fit.looks.count, solve_look, &fit);
    fit.strength = choose_strength(&fit, threads);
    parallel_for(fit.arena, threads, fit.looks.count, finish_look, &fit);
    arena_destroy(fit.arena);
}
