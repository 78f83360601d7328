#include "plan/assign/measure.h"

#include "plan/model/error.h"
#include "plan/parts/merge_pairs.h"
#include "plan/picture/outline.h"
#include "plan/tuning.h"

#include <limits.h>

enum { BAND = 256 };
/* A limb that shows less than this share of its edges is hardly missed. */
#define BARELY_SEEN 0.1F

Rect measure_box(const Assignment *assignment, const Look *look, int index) {
    const Piece *piece = &look->pieces[index];
    int width = piece->cell.width, height = piece->cell.height, x, y;
    if (assignment->turned) {
        int scale = piece_is_doubled(assignment, index) ? 2 : 1;
        piece_centre(piece, assignment, &x, &y);
        return rect_moved(
            (Rect){-width * scale / 2, -height * scale / 2, width * scale / 2, height * scale / 2},
            x, y);
    }
    x = assignment->x / SUBPIXELS + (assignment->flip_x ? -piece->x - width : piece->x);
    y = assignment->y / SUBPIXELS + (assignment->flip_y ? -piece->y - height : piece->y);
    return (Rect){x, y, x + width, y + height};
}

static int box_cycles(const Assignment *assignment, Rect box) {
    return assignment->turned ? affine_obj_cycles(rect_width(box)) : rect_width(box);
}

int measure_assignment(const Assignment *assignment, Limit limit, int line) {
    const Picture *picture = assignment->picture;
    if (limit != LIMIT_LINE_CYCLES) return limit == LIMIT_OBJS ? picture->objs : picture->vram;
    int most = 0;
    for (const Look *look = picture->looks; look < picture->looks + picture->look_count; look++) {
        int cycles = 0;
        for (int i = 0; i < look->piece_count; i++) {
            Rect box = measure_box(assignment, look, i);
            if (line >= box.top && line < box.bottom) cycles += box_cycles(assignment, box);
        }
        most = max_int(most, cycles);
    }
    return most;
}

/* Adds a look's cycles to the band of lines from `top`, as changes from each line to the next. */
static void add_steps(int steps[BAND + 1], int top, const Assignment *assignment,
                      const Look *look) {
    for (int i = 0; i < look->piece_count; i++) {
        Rect box = measure_box(assignment, look, i);
        steps[clamp_int(box.top - top, 0, BAND)] += box_cycles(assignment, box);
        steps[clamp_int(box.bottom - top, 0, BAND)] -= box_cycles(assignment, box);
    }
}

static void add_dearest_look(int lines[BAND], int top, const Assignment *assignment) {
    int most[BAND] = {0};
    for (int k = 0; k < assignment->picture->look_count; k++) {
        int steps[BAND + 1] = {0};
        add_steps(steps, top, assignment, &assignment->picture->looks[k]);
        for (int y = 0, cycles = 0; y < BAND; y++) most[y] = max_int(most[y], cycles += steps[y]);
    }
    for (int y = 0; y < BAND; y++) lines[y] += most[y];
}

static int worst_line(const Frame *frame, int first, int end, int *line) {
    int worst = 0;
    for (int top = first; top < end; top += BAND) {
        int steps[BAND + 1] = {0}, lines[BAND] = {0};
        for (int i = 0; i < frame->shown_count; i++) {
            const Assignment *assignment = &frame->shown[i]->assignment;
            if (assignment->picture->look_count == 1)
                add_steps(steps, top, assignment, assignment->picture->looks);
            else
                add_dearest_look(lines, top, assignment);
        }
        for (int y = 0, cycles = 0; y < min_int(BAND, end - top); y++) {
            cycles += steps[y];
            if (cycles + lines[y] > worst) *line = top + y;
            worst = max_int(worst, cycles + lines[y]);
        }
    }
    return worst;
}

/* Returns the cycles of the worst line, or any lower bound once it is plain that they fit. */
static int line_cycles(const Frame *frame, int budget, int *line) {
    int first = INT_MAX, end = INT_MIN, total = 0;
    for (int p = 0; p < frame->shown_count; p++) {
        const Assignment *assignment = &frame->shown[p]->assignment;
        for (int k = 0; k < assignment->picture->look_count; k++)
            for (int i = 0; i < assignment->picture->looks[k].piece_count; i++) {
                Rect box = measure_box(assignment, &assignment->picture->looks[k], i);
                first = min_int(first, box.top);
                end = max_int(end, box.bottom);
                total += box_cycles(assignment, box);
            }
    }
    return total <= budget ? 0 : worst_line(frame, first, end, line);
}

int measure_allowance(const Plan *plan, Limit limit) {
    if (limit == LIMIT_OBJS) return plan->policy->budget.objs;
    if (limit == LIMIT_MATRICES) return plan->policy->budget.matrices;
    return limit == LIMIT_LINE_CYCLES ? plan->policy->budget.line_cycles : plan->policy->tick_bytes;
}

Violation measure_frame(const Plan *plan, const Frame *frame, int *line) {
    const Budget *budget = &plan->policy->budget;
    int objs = 0, vram = 0;
    for (int i = 0; i < frame->shown_count; i++) {
        objs += max_int(frame->shown[i]->assignment.picture->objs, 1);
        vram += frame->shown[i]->assignment.picture->vram;
    }
    Violation violation = {LIMIT_OBJS, objs, frame->held->animation, frame->held->first_tick,
                           false};
    if (objs > budget->objs) return violation;
    violation.limit = budget->upload_bytes <= budget->vram_bytes ? LIMIT_UPLOAD : LIMIT_VRAM;
    violation.needed = vram;
    if (vram > plan->policy->tick_bytes) return violation;
    violation.needed = line_cycles(frame, budget->line_cycles, line);
    violation.limit = violation.needed > budget->line_cycles ? LIMIT_LINE_CYCLES : LIMIT_NONE;
    return violation;
}

double measure_error(const Plan *plan) {
    double error = 0, weight = 1;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        for (int i = 0; i < frame->shown_count; i++) {
            const Part *part = frame->shown[i];
            double share = (double)frame->held->ticks / part->pose->ticks;
            error += share * part->assignment.error;
            weight += share * part->pose->weight;
        }
    }
    return error / weight;
}

/* The map from a picture to the screen. */
static Affine assignment_place(const Assignment *assignment) {
    Affine place = assignment->turned
                       ? matrix_forward(assignment->matrix)
                       : (Affine){assignment->flip_x ? -1 : 1, .d = assignment->flip_y ? -1 : 1};
    place.x = (float)assignment->x / SUBPIXELS;
    place.y = (float)assignment->y / SUBPIXELS;
    return place;
}

/* The error model sees little of a thin limb that slides along itself, so its centre counts too. */
static float stray_distance(const ImageModel *art, const PartLimb *wanted, Affine shown) {
    float x = shown.x - wanted->place.x, y = shown.y - wanted->place.y;
    return sqrtf(max_float(x * x + y * y, 2 * error_of_place(art, wanted, shown)));
}

static void find_stray(const Plan *plan, const Frame *frame, const Part *part, Stray *worst) {
    Affine place = assignment_place(&part->assignment);
    for (int m = 0; m < part->count; m++) {
        const LimbInstance *instance = &frame->held->pose.instances[part->first + m];
        const ImageModel *art = &plan->problem->models[instance->art];
        const PartLimb *wanted = &part->pose->limbs[m];
        if (frame->held->energies[part->first + m] * wanted->norm < BARELY_SEEN * art->edge_energy)
            continue;
        Affine shown = affine_compose(place, part->assignment.picture->limbs[m].place);
        float pixels = stray_distance(art, wanted, shown);
        if (pixels > worst->pixels)
            *worst =
                (Stray){pixels, instance->limb, frame->held->animation, frame->held->first_tick};
    }
}

Stray measure_stray(const Plan *plan) {
    Stray worst = {0};
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (int i = 0; i < frame->shown_count; i++)
            find_stray(plan, frame, frame->shown[i], &worst);
    return worst;
}

double measure_judder(const Plan *plan) {
    double error = 0, weight = 1;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (int tick = frame->held->first_tick;
             tick < frame->held->first_tick + frame->held->ticks; tick++) {
            Pose pose = plan->problem->scene->animations.items[frame->held->animation].poses[tick];
            for (int i = 0, k = 0; i < frame->held->pose.count; i++) {
                const LimbInstance *held = &frame->held->pose.instances[i];
                while (k < pose.count && pose.instances[k].limb != held->limb) k++;
                if (k == pose.count) break;
                if (frame->held->energies[i] < 0 || pose.instances[k].art != held->art) continue;
                PartLimb wanted = part_limb_from(plan, &pose.instances[k]);
                float own = error_of_place(&plan->problem->models[held->art], &wanted,
                                           part_limb_from(plan, held).place);
                error += (double)frame->held->energies[i] * min_float(own, LOST);
                weight += frame->held->energies[i];
            }
        }
    return error / weight;
}
