#include "plan/policy.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "plan/tuning.h"

#include <limits.h>

#define EVERY_POSE 1e6F
/* Timer ticks, for each byte of a frame's solid pixels, with what its parts and blocks add. */
#define DECODE_TIME_A_BYTE 17.0F
/* Clear texels compress to next to nothing, and each block takes time to start on. */
enum { CODED_OBJ_COST = 6 * USUAL_OBJ_COST };
enum { UNLIMITED_BYTES = 1 << 28 };

static const Effort draft = {.rounds = 1,
                             .trellis_states = 1,
                             .poses_per_picture = 3,
                             .least_sample = 1,
                             .centring_steps = 1};

/* By `--effort`. The first row serves for trials, and when a draft does not keep its budget. */
static const Effort efforts[] = {
    {.surveys = true,
     .merges = true,
     .prerenders = true,
     .widens = true,
     .iterations = 2,
     .rounds = 4,
     .trellis_states = 1,
     .poses_per_picture = 3,
     .least_sample = 100,
     .sample_per_picture = 16,
     .centring_steps = 1},
    {.surveys = true,
     .merges = true,
     .prerenders = true,
     .oversamples = true,
     .rescues = true,
     .widens = true,
     .iterations = 2,
     .rounds = 4,
     .trellis_states = 4,
     .poses_per_picture = 5,
     .least_sample = 100,
     .sample_per_picture = 16,
     .centring_steps = 2,
     .fit_samples = 24,
     .palette_refinements = 2},
    {.surveys = true,
     .surveys_exactly = true,
     .merges = true,
     .prerenders = true,
     .oversamples = true,
     .rescues = true,
     .widens = true,
     .iterations = 5,
     .rounds = 8,
     .trellis_states = 8,
     .poses_per_picture = 24,
     .least_sample = EVERY_POSE,
     .centring_steps = 5,
     .fit_samples = INFINITY,
     .polishes = true,
     .palette_refinements = 4},
};

static const ArtRules smooth_art = {.rigid_distortion = RIGID_DISTORTION,
                                    .calm_distance = CALM_DISTANCE,
                                    .seam_error = SEAM_ERROR,
                                    .lowest_lambda = LOWEST_LAMBDA,
                                    .recolour_tolerance = RECOLOUR_TOLERANCE};
/* The eye finds any pixel that is out of place, and its seams are never smoothed anyway. */
static const ArtRules pixel_art = {.keeps_pixels = true,
                                   .rigid_distortion = 1e-4F,
                                   .calm_distance = CALM_DISTANCE / 2,
                                   .lowest_lambda = 1};

/* Nothing may blur pixel art or move it off the grid, and a sample could miss its few poses. */
static Effort for_pixel_art(Effort effort) {
    effort.surveys_exactly = true;
    effort.least_sample = EVERY_POSE;
    effort.oversamples = effort.polishes = false;
    effort.centring_steps = 0;
    effort.fit_samples = 0;
    return effort;
}

static float coded_share(const Options *options, Budget budget, PlanRequest request) {
    float time = DECODE_TIME_A_BYTE * (float)request.frame_pixels * (float)options->bpp / 8;
    return min_float(1, (float)frame_percent_ticks(budget.decode_percent) / max_float(time, 1));
}

Policy policy_create(const Options *options, bool is_pixel_art, Budget budget,
                     PlanRequest request) {
    Effort effort = request.is_draft ? draft : efforts[request.is_trial ? 0 : options->effort];
    /* A target that limits the parts has no use for other ways to divide a frame. */
    effort.widens &= !request.most_parts;
    effort.rescues &= !request.most_parts;
    effort.persists = !request.is_large || effort.polishes;
    effort.widens &= !(request.is_large && request.is_trial);
    if (!effort.persists) effort.rounds = min_int(effort.rounds, LARGE_ROUNDS);
    effort.surveys_exactly |= request.only.count > 0; /* a probe's frames are not neighbours */
    bool streamed = budget.upload_bytes > 0;
    int room = streamed ? UNLIMITED_BYTES : budget.vram_bytes;
    int threads = parallel_threads(options->threads);
    return (Policy){.effort = is_pixel_art ? for_pixel_art(effort) : effort,
                    .art = is_pixel_art ? pixel_art : smooth_art,
                    .budget = budget,
                    .request = request,
                    .bpp = options->bpp,
                    .blends = options->blend == BLEND_ON,
                    .dithers = options->blend == BLEND_DITHER,
                    .coded_share = coded_share(options, budget, request),
                    .exactness = request.most_parts ? STOCK_EXACTNESS
                                 : streamed         ? STREAMED_EXACTNESS
                                                    : 1,
                    .obj_cost = budget.decode_percent ? CODED_OBJ_COST : USUAL_OBJ_COST,
                    .block_step = streamed ? 1 : budget.boundary,
                    .tick_bytes = streamed ? budget_slot_bytes(&budget) : INT_MAX,
                    .tile_bytes =
                        request.picture_bytes ? min_int(request.picture_bytes, room) : room,
                    .threads = threads};
}
