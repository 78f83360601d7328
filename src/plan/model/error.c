#include "plan/model/error.h"

#include "plan/picture/outline.h"
#include "plan/tuning.h"

#include <float.h>
#include <string.h>

/* The variance of rounding to a whole number. */
#define ROUNDING (1.0F / 12)
#define LARGEST_FORWARD 7.9F   /* what 4.12 holds */
#define LARGEST_INVERSE 120.0F /* what 8.8 holds */

/* The cost of sliding the lead limb by (x, y): xx x^2 + 2 xy x y + yy y^2. */
typedef struct {
    float xx, xy, yy;
} Tensor;

typedef float Four __attribute__((vector_size(4 * sizeof(float))));

static inline Four first_four(const float *row) {
    Four four;
    memcpy(&four, row, sizeof four);
    return four;
}

/* The form as a sum of six squares, four of them at once. */
static inline float evaluate(const float f[FORM_SIZE][FORM_SIZE], const float v[FORM_SIZE]) {
    Four terms = (first_four(f[0]) * v[0] + first_four(f[1]) * v[1]) +
                 (first_four(f[2]) * v[2] + first_four(f[3]) * v[3]) +
                 (first_four(f[4]) * v[4] + first_four(f[5]) * v[5]);
    float fifth = f[4][4] * v[4] + f[5][4] * v[5], sixth = f[5][5] * v[5];
    terms *= terms;
    return (terms[0] + terms[1]) + (terms[2] + terms[3]) + (fifth * fifth + sixth * sixth);
}

static inline __attribute__((always_inline)) float
cost_of_place(const ImageModel *art, const PartLimb *limb, Affine shown) {
    Affine p = limb->place;
    Affine d = {shown.a - p.a, shown.b - p.b, shown.c - p.c,
                shown.d - p.d, shown.x - p.x, shown.y - p.y};
    /* The adjugate turns the difference into the Art's own axes. */
    const float v[FORM_SIZE] = {p.d * d.x - p.b * d.y, p.a * d.y - p.c * d.x,
                                p.d * d.a - p.b * d.c, p.d * d.b - p.b * d.d,
                                p.a * d.c - p.c * d.a, p.a * d.d - p.c * d.b};
    return evaluate(art->factor, v) * limb->norm * limb->norm;
}

float error_of_place(const ImageModel *art, const PartLimb *limb, Affine shown) {
    return cost_of_place(art, limb, shown);
}

/* An edge that is further out than its own width only sweeps more pixels, so from there on the
 * error grows with the distance and not with its square. */
static inline float saturated(float cost) {
    return cost < SATURATION ? cost : 2 * sqrtf(SATURATION * cost) - SATURATION;
}

float error_of_move(const ImageModel *art, const PartLimb *limb, Affine shown) {
    return saturated(cost_of_place(art, limb, shown));
}

static inline float fade_error(const PartLimb *wanted, const PartLimb *shown) {
    return wanted->mass * (wanted->alpha - shown->alpha) * (wanted->alpha - shown->alpha);
}

static inline Affine flipped(Affine place, Point sign, Point shift) {
    return (Affine){place.a * sign.x, place.b * sign.x,           place.c * sign.y,
                    place.d * sign.y, place.x * sign.x + shift.x, place.y * sign.y + shift.y};
}

static Point mean_offset(const PartPose *pose, const PartLimb *limbs, Point sign) {
    Point sum = {0, 0};
    for (int m = 0; m < pose->cls->count; m++) {
        const PartLimb *limb = &pose->limbs[m];
        sum.x += limb->weight * (limb->place.x - limbs[m].place.x * sign.x);
        sum.y += limb->weight * (limb->place.y - limbs[m].place.y * sign.y);
    }
    return (Point){sum.x / pose->weight, sum.y / pose->weight};
}

/* Once the sum passes `limit`, the other limbs are taken to be as wrong as those so far. */
static inline float direct_error(const Plan *plan, const PartPose *pose, const Picture *picture,
                                 Point sign, Point shift, float limit) {
    const PartClass *cls = pose->cls;
    float error = 0, weight = 0;
    for (int m = cls->count - 1; m >= 0; m--) {
        const PartLimb *limb = &pose->limbs[m];
        Affine shown = flipped(picture->limbs[m].place, sign, shift);
        error += limb->weight *
                     saturated(cost_of_place(&plan->problem->models[cls->arts[m]], limb, shown)) +
                 fade_error(limb, &picture->limbs[m]);
        weight += limb->weight;
        if (error <= limit || !m) continue;
        error *= max_float(pose->weight / weight, 1);
        break;
    }
    return min_float(error, IMPOSSIBLE / 2 * pose->weight);
}

Assignment error_direct(const Plan *plan, const PartPose *pose, Picture *picture, float limit) {
    const PartClass *cls = pose->cls;
    Assignment assignment = {.picture = picture};
    if (picture->zoom != 1 || cls->is_aimed) {
        assignment.error = IMPOSSIBLE * pose->weight;
        return assignment;
    }
    Affine want = pose->limbs[cls->lead].place, have = picture->limbs[cls->lead].place;
    assignment.flip_x = want.a * have.a + want.b * have.b < 0;
    assignment.flip_y = want.c * have.c + want.d * have.d < 0;
    Point sign = {assignment.flip_x ? -1 : 1, assignment.flip_y ? -1 : 1};
    Point offset = cls->count > 1 ? mean_offset(pose, picture->limbs, sign)
                                  : (Point){want.x - have.x * sign.x, want.y - have.y * sign.y};
    int x = round_int(offset.x), y = round_int(offset.y);
    assignment.x = x * SUBPIXELS;
    assignment.y = y * SUBPIXELS;
    assignment.error = direct_error(plan, pose, picture, sign, (Point){x, y}, limit);
    return assignment;
}

Affine error_forward(const PartPose *pose, const Picture *picture) {
    int lead = pose->cls->lead;
    return affine_compose(pose->limbs[lead].place, affine_inverse(picture->limbs[lead].place));
}

/* What one matrix cannot do: fade a limb, keep a dither even, or move limbs against each other. */
static inline float misfit(const Plan *plan, const PartPose *pose, const Picture *picture,
                           Affine forward, float limit) {
    const PartClass *cls = pose->cls;
    float error = MOIRE * picture->grain * (float)pose->ticks;
    for (int m = 0; m < cls->count && error <= limit; m++) {
        const PartLimb *limb = &pose->limbs[m];
        error += fade_error(limb, &picture->limbs[m]);
        if (m == cls->lead) continue;
        Affine shown = affine_compose(forward, picture->limbs[m].place);
        error += limb->weight *
                 saturated(cost_of_place(&plan->problem->models[cls->arts[m]], limb, shown));
    }
    return error;
}

static inline bool can_turn(const Picture *picture, Affine forward) {
    float size = max_float(max_float(fabsf(forward.a), fabsf(forward.b)),
                           max_float(fabsf(forward.c), fabsf(forward.d)));
    if (!picture->turnable || size > LARGEST_FORWARD ||
        size >= LARGEST_INVERSE * fabsf(affine_determinant(forward)))
        return false;
    for (const Look *look = picture->looks; look < picture->looks + picture->look_count; look++)
        for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
            if (picture->cls->is_aimed ? !piece_can_spin(piece, forward, 2)
                                       : !double_box_holds(piece->cell.width, piece->cell.height,
                                                           piece->extent, forward))
                return false;
        }
    return true;
}

static inline float axis_error(float along_x, float along_y, float size, float radius, float zoom) {
    float off_x = along_x - (float)round_int(along_x), off_y = along_y - (float)round_int(along_y);
    float tear = max_float(0, 1 - sqrtf(off_x * off_x + off_y * off_y) * radius / TEAR_FADES_AT);
    float shown = size * zoom; /* relative to the size that it was filtered for */
    float aliasing = min_float(max_float(1 / shown - 1, 0), 2);
    return (ROUNDING + TEAR * tear * tear) * size * size +
           MAGNIFIED_BLUR * max_float(shown - 1, 0) + MINIFIED_ALIASING * aliasing;
}

/* The cost of taking the nearest texel, per unit of weight. */
static inline float sampling_error(const Plan *plan, const PartPose *pose, const Picture *picture,
                                   Affine forward, Affine inverse) {
    const Look *look = &picture->looks[picture->main_look];
    const PartClass *cls = pose->cls;
    float spread =
        plan->problem->models[cls->arts[cls->lead]].spread / (float)max_int(look->piece_count, 1);
    float radius = sqrtf(spread / 2) / pose->limbs[cls->lead].norm;
    float zoom = max_float(picture->zoom, 1);
    float u = sqrtf(forward.a * forward.a + forward.c * forward.c),
          v = sqrtf(forward.b * forward.b + forward.d * forward.d);
    return (axis_error(inverse.a, inverse.b, u, radius, zoom) +
            axis_error(inverse.c, inverse.d, v, radius, zoom)) /
           2;
}

static inline Tensor slide_tensor(const Plan *plan, const PartPose *pose) {
    const PartLimb *lead = &pose->limbs[pose->cls->lead];
    const ImageModel *art = &plan->problem->models[pose->cls->arts[pose->cls->lead]];
    float xx = art->form[0][0], xy = art->form[0][1], yy = art->form[1][1],
          k = lead->norm * lead->norm;
    Affine p = lead->place;
    return (Tensor){k * (xx * p.d * p.d - 2 * xy * p.d * p.c + yy * p.c * p.c),
                    k * (xy * (p.a * p.d + p.b * p.c) - xx * p.d * p.b - yy * p.a * p.c),
                    k * (xx * p.b * p.b - 2 * xy * p.a * p.b + yy * p.a * p.a)};
}

/* The cost of each OBJ's centre landing on a pixel, per unit of weight. With no `assignment`, each
 * lands on the nearest. Pieces that round further apart than they overlap leave a crack. */
static inline float landing_error(const Picture *picture, Tensor slide, Affine forward,
                                  Affine inverse, const Assignment *assignment) {
    const Look *look = &picture->looks[picture->main_look];
    Point low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    float error = 0;
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
        Point centre = affine_apply(forward, piece_middle(piece));
        int x = floor_int(centre.x), y = floor_int(centre.y);
        if (assignment) piece_centre(piece, assignment, &x, &y);
        Point e = {x + 0.5F - centre.x, y + 0.5F - centre.y};
        error +=
            piece->share * (slide.xx * e.x * e.x + 2 * slide.xy * e.x * e.y + slide.yy * e.y * e.y);
        Point slip = {inverse.a * e.x + inverse.b * e.y, inverse.c * e.x + inverse.d * e.y};
        low = (Point){min_float(low.x, slip.x), min_float(low.y, slip.y)};
        high = (Point){max_float(high.x, slip.x), max_float(high.y, slip.y)};
    }
    return max_float(high.x - low.x, high.y - low.y) > (float)picture->overlap ? error + CRACK
                                                                               : error;
}

float error_of_time(const PartPose *pose, const Picture *picture, Affine forward) {
    const Look *look = &picture->looks[picture->main_look];
    if (pose->penalty <= 0) return 0;
    uint8_t doubled = outline_likely_doubled(look, forward);
    int cycles = 0;
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
        int scale = box_scale(doubled, (int)(piece - look->pieces));
        cycles += affine_obj_cycles(piece->cell.width * scale) * piece->cell.height * scale;
    }
    return pose->penalty * (float)cycles;
}

float error_turned(const Plan *plan, const PartPose *pose, const Picture *picture, float limit) {
    Affine forward = error_forward(pose, picture);
    if (!can_turn(picture, forward)) return IMPOSSIBLE * pose->weight;
    float error =
        min_float(misfit(plan, pose, picture, forward, limit), IMPOSSIBLE / 2 * pose->weight);
    error += error_of_time(pose, picture, forward);
    if (error > limit) return error;
    Affine inverse = affine_inverse(forward);
    error +=
        pose->weight * landing_error(picture, slide_tensor(plan, pose), forward, inverse, NULL);
    if (error > limit) return error;
    return error + pose->weight * sampling_error(plan, pose, picture, forward, inverse);
}

/* All that a matrix costs, given what its pieces' landing does. */
static float turned_error(const Plan *plan, const PartPose *pose, const Picture *picture,
                          Affine wanted, Affine actual, float landing) {
    const PartClass *cls = pose->cls;
    const PartLimb *lead = &pose->limbs[cls->lead];
    Affine shown = affine_compose(actual, picture->limbs[cls->lead].place);
    shown.x = lead->place.x;
    shown.y = lead->place.y;
    float bend = cost_of_place(&plan->problem->models[cls->arts[cls->lead]], lead, shown) /
                 (float)max_int(picture->looks[picture->main_look].piece_count, 1);
    float sampling = sampling_error(plan, pose, picture, actual, affine_inverse(actual));
    float error =
        misfit(plan, pose, picture, wanted, FLT_MAX) + pose->weight * (landing + bend + sampling);
    return min_float(error, IMPOSSIBLE / 2 * pose->weight);
}

Assignment error_through(const Plan *plan, const PartPose *pose, Picture *picture, Matrix matrix) {
    Assignment best = {picture, matrix, .turned = true, .error = IMPOSSIBLE * pose->weight};
    Affine wanted = error_forward(pose, picture), actual = matrix_forward(matrix);
    if (!can_turn(picture, actual)) return best;
    const PartLimb *lead = &pose->limbs[pose->cls->lead];
    Affine shown = affine_compose(actual, picture->limbs[pose->cls->lead].place),
           inverse = affine_inverse(actual);
    Point origin = {(lead->place.x - shown.x) * SUBPIXELS, (lead->place.y - shown.y) * SUBPIXELS};
    int pieces = picture->looks[picture->main_look].piece_count;
    if (pieces == 1) origin = (Point){wanted.x * SUBPIXELS, wanted.y * SUBPIXELS};
    Tensor slide = slide_tensor(plan, pose);
    float least = FLT_MAX;
    /* A lone OBJ is centred on the origin, so flooring already lands it best. */
    for (int corner = 0; corner < (pieces > 1 ? 4 : 1); corner++) {
        Assignment trial = best;
        trial.x = floor_int(origin.x) + (corner & 1);
        trial.y = floor_int(origin.y) + (corner >> 1);
        float error = landing_error(picture, slide, wanted, inverse, &trial);
        if (error >= least) continue;
        least = error;
        best = trial;
    }
    best.error = turned_error(plan, pose, picture, wanted, actual, least);
    return best;
}

Assignment error_unmoved(const Plan *plan, const PartPose *pose, Assignment assignment) {
    const Picture *picture = assignment.picture;
    if (!assignment.turned) {
        Affine place = assignment_place(&assignment);
        assignment.error = direct_error(plan, pose, picture, (Point){place.a, place.d},
                                        (Point){place.x, place.y}, FLT_MAX);
        return assignment;
    }
    Affine wanted = error_forward(pose, picture), actual = matrix_forward(assignment.matrix);
    float landing = landing_error(picture, slide_tensor(plan, pose), wanted, affine_inverse(actual),
                                  &assignment);
    assignment.error = turned_error(plan, pose, picture, wanted, actual, landing);
    return assignment;
}

Affine assignment_place(const Assignment *assignment) {
    const Picture *picture = assignment->picture;
    if (!assignment->turned)
        return (Affine){assignment->flip_x ? -1 : 1,
                        0,
                        0,
                        assignment->flip_y ? -1 : 1,
                        (float)assignment->x / SUBPIXELS,
                        (float)assignment->y / SUBPIXELS};
    const Look *look = &picture->looks[picture->main_look];
    const Affine turn = matrix_forward(assignment->matrix);
    Affine place = turn;
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
        int x, y;
        piece_centre(piece, assignment, &x, &y);
        Point centre = affine_apply(turn, piece_middle(piece));
        place.x += piece->share * ((float)x + 0.5F - centre.x);
        place.y += piece->share * ((float)y + 0.5F - centre.y);
    }
    if (look->piece_count) return place;
    return (Affine){turn.a,
                    turn.b,
                    turn.c,
                    turn.d,
                    (float)assignment->x / SUBPIXELS,
                    (float)assignment->y / SUBPIXELS};
}
