#include "plan/assign/measure.h"

#include "plan/assign/matrices.h"
#include "plan/model/error.h"
#include "plan/picture/outline.h"
#include "plan/tuning.h"

#include <limits.h>

enum { BAND = 256 };

/* The box, grown up and down to every line that aiming can bring it to. */
static Rect swept(Rect box, const Sweep *sweep) {
    enum { ROUNDING = 2 };
    if (!sweep || !sweep->bones) return box;
    Point centre = {(float)(box.left + box.right) / 2, (float)(box.top + box.bottom) / 2};
    int reach = ceil_int(sweep_distance(centre, sweep->inner) + sweep->chain) + ROUNDING +
                rect_height(box) / 2;
    return (Rect){box.left, (int)sweep->outer.y - reach, box.right, (int)sweep->outer.y + reach};
}

/* The pixels that a piece's box covers. */
static Rect measure_box(const Part *part, const Assignment *assignment, const Look *look,
                        int index) {
    const Piece *piece = &look->pieces[index];
    int width = piece->cell.width, height = piece->cell.height, x, y;
    if (assignment->turned) {
        int scale = piece_is_doubled(assignment, index) ? 2 : 1;
        piece_centre(piece, assignment, &x, &y);
        return swept(rect_moved((Rect){-width * scale / 2, -height * scale / 2, width * scale / 2,
                                       height * scale / 2},
                                x, y),
                     part->sweep);
    }
    x = assignment->x / SUBPIXELS + (assignment->flip_x ? -piece->x - width : piece->x);
    y = assignment->y / SUBPIXELS + (assignment->flip_y ? -piece->y - height : piece->y);
    return (Rect){x, y, x + width, y + height};
}

static int box_cycles(const Assignment *assignment, Rect box) {
    return assignment->turned ? affine_obj_cycles(rect_width(box)) : rect_width(box);
}

int measure_assignment(const Part *part, const Assignment *assignment, Limit limit, int line) {
    const Picture *picture = assignment->picture;
    if (limit != LIMIT_LINE_CYCLES) return limit == LIMIT_OBJS ? picture->objs : picture->vram;
    int most = 0;
    for (const Look *look = picture->looks; look < picture->looks + picture->look_count; look++) {
        int cycles = 0;
        for (int i = 0; i < look->piece_count; i++) {
            Rect box = measure_box(part, assignment, look, i);
            if (line >= box.top && line < box.bottom) cycles += box_cycles(assignment, box);
        }
        most = max_int(most, cycles);
    }
    return most;
}

/* Adds a look's cycles to the band of lines from `top`, as changes from each line to the next. */
static void add_steps(int steps[BAND + 1], int top, const Placement *shown, const Look *look) {
    const Assignment *assignment = &shown->assignment;
    const Part *part = shown->part;
    for (int i = 0; i < look->piece_count; i++) {
        Rect box = measure_box(part, assignment, look, i);
        steps[clamp_int(box.top - top, 0, BAND)] += box_cycles(assignment, box);
        steps[clamp_int(box.bottom - top, 0, BAND)] -= box_cycles(assignment, box);
    }
}

static void add_dearest_look(int lines[BAND], int top, const Placement *shown) {
    const Assignment *assignment = &shown->assignment;
    int most[BAND] = {0};
    for (int k = 0; k < assignment->picture->look_count; k++) {
        int steps[BAND + 1] = {0};
        add_steps(steps, top, shown, &assignment->picture->looks[k]);
        for (int y = 0, cycles = 0; y < BAND; y++) most[y] = max_int(most[y], cycles += steps[y]);
    }
    for (int y = 0; y < BAND; y++) lines[y] += most[y];
}

static int worst_line(const Frame *frame, int first, int end, int *line) {
    int worst = 0;
    for (int top = first; top < end; top += BAND) {
        int steps[BAND + 1] = {0}, lines[BAND] = {0};
        for (int i = 0; i < frame->shown_count; i++) {
            const Assignment *assignment = &frame->shown[i].assignment;
            if (assignment->picture->look_count == 1)
                add_steps(steps, top, &frame->shown[i], assignment->picture->looks);
            else
                add_dearest_look(lines, top, &frame->shown[i]);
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
        const Assignment *assignment = &frame->shown[p].assignment;
        for (int k = 0; k < assignment->picture->look_count; k++)
            for (int i = 0; i < assignment->picture->looks[k].piece_count; i++) {
                Rect box = measure_box(frame->shown[p].part, assignment,
                                       &assignment->picture->looks[k], i);
                first = min_int(first, box.top);
                end = max_int(end, box.bottom);
                total += box_cycles(assignment, box);
            }
    }
    return total <= budget ? 0 : worst_line(frame, first, end, line);
}

int measure_budget(const Plan *plan, Limit limit) {
    return limit == LIMIT_UPLOAD ? plan->policy->tick_bytes
                                 : budget_for(&plan->policy->budget, limit);
}

static void add_tiles(const Frame *frame, int taken[TICK_LIMITS]) {
    taken[LIMIT_OBJS] = taken[LIMIT_UPLOAD] = 0;
    for (int i = 0; i < frame->shown_count; i++) {
        taken[LIMIT_OBJS] += max_int(frame->shown[i].assignment.picture->objs, 1);
        taken[LIMIT_UPLOAD] += frame->shown[i].assignment.picture->vram;
    }
}

void measure_taken(const Frame *frame, int taken[TICK_LIMITS]) {
    int line;
    add_tiles(frame, taken);
    taken[LIMIT_MATRICES] = frame->shown_count <= PACKED_MAX_PARTS ? matrices_count(frame) : 0;
    taken[LIMIT_LINE_CYCLES] = line_cycles(frame, 0, &line);
}

Violation measure_frame(const Plan *plan, const Frame *frame, int *line) {
    int taken[TICK_LIMITS];
    add_tiles(frame, taken);
    Limit limit = taken[LIMIT_OBJS] > measure_budget(plan, LIMIT_OBJS)       ? LIMIT_OBJS
                  : taken[LIMIT_UPLOAD] > measure_budget(plan, LIMIT_UPLOAD) ? LIMIT_UPLOAD
                                                                             : LIMIT_LINE_CYCLES;
    if (limit == LIMIT_LINE_CYCLES)
        taken[limit] = line_cycles(frame, measure_budget(plan, limit), line);
    if (taken[limit] <= measure_budget(plan, limit)) return (Violation){0};
    return (Violation){limit, taken[limit], frame->held->animation, frame->held->first_tick};
}

int64_t measure_picture_bytes(const Plan *plan) {
    int64_t bytes = 0;
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++)
            bytes += plan->pictures[k].items[p]->uses ? plan->pictures[k].items[p]->cost : 0;
    return bytes;
}

Violation measure_worst_violation(const Plan *plan) {
    Violation worst = {0};
    for (int s = 0; s < plan->frames.count; s++) {
        Violation own = plan->frames.items[s].violation;
        if (!worst.limit || (own.limit == worst.limit && own.needed > worst.needed)) worst = own;
    }
    return worst;
}

double measure_frame_error(const Frame *frame) {
    double each_tick = 0;
    for (const Placement *shown = frame->shown; shown < frame->shown + frame->shown_count; shown++)
        each_tick += shown->assignment.error / (float)shown->pose->ticks + shown->part->fixed_error;
    for (int i = 0; i < frame->hidden.count; i++) each_tick += frame->hidden.items[i]->fixed_error;
    return each_tick * frame->ticks + frame->judder;
}

double measure_frame_weight(const Frame *frame) {
    double each_tick = 1;
    for (int i = 0; i < frame->held->pose.count; i++)
        each_tick += max_float(frame->held->energies[i], 0);
    return each_tick * frame->ticks;
}

void measure_errors(Plan *plan) {
    double unit = 1 / plan->problem->weight;
    plan->error = plan->misplacement = plan->harm = 0;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        plan->error += unit * measure_frame_error(frame);
        plan->harm += unit * frame->harm;
        for (const Placement *shown = frame->shown; shown < frame->shown + frame->shown_count;
             shown++)
            plan->misplacement +=
                unit * shown->assignment.error * frame->ticks / shown->pose->ticks;
    }
}
