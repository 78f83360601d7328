#include "exporters/spr/triples.h"

enum { CHANGE_BITS = 9, SMALL_STEP_BITS = 3, LONGEST_SKIP = 3 };

static int change_of(const PlainStep *step) {
    return step->picture - step->old_picture;
}

static bool is_small(const PlainStep *step) {
    return operand_fits(change_of(step), CHANGE_BITS) && operand_fits(step->dx, SMALL_STEP_BITS) &&
           operand_fits(step->dy, SMALL_STEP_BITS);
}

static int skip_after(const PlainStep *step) {
    return step[1].slot - step->slot - 1;
}

static void write_single(Buffer *out, const PlainStep *step) {
    COMMAND(out, SPR_OP_SHOW_STEP, step->slot, step->picture, step->dx, step->dy);
}

static void write_triple(Buffer *out, const PlainStep *a) {
    const PlainStep *b = a + 1, *c = a + 2;
    COMMAND(out, SPR_OP_TRIPLE, a->slot, change_of(a), a->dx, a->dy, skip_after(a), change_of(b),
            b->dx, b->dy, skip_after(b), change_of(c), c->dx, c->dy);
}

void plain_steps_flush(PlainSteps *steps, Buffer *out) {
    PlainStep *end = steps->items;
    for (const PlainStep *step = steps->items; step < steps->items + steps->count; step++) {
        if (is_small(step))
            *end++ = *step;
        else
            write_single(out, step);
    }
    for (const PlainStep *step = steps->items; step < end;) {
        if (end - step >= 3 && skip_after(step) <= LONGEST_SKIP &&
            skip_after(step + 1) <= LONGEST_SKIP) {
            write_triple(out, step);
            step += 3;
        } else {
            write_single(out, step++);
        }
    }
    steps->count = 0;
}
