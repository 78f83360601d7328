/* The shape is cut into strips, and each strip into OBJs, both by dynamic programming. That is
 * tried along both axes, and without matrices from both ends. */
#include "tiles/cover.h"

#include <limits.h>

enum { SHAPES = 12, BOX_SIZES = 2, WORD_BITS = 64, RUN = 8, UNKNOWN = -1 };
/* Leaves room in the box for the rounding of a matrix. */
#define REACH_SLACK 1.02F

static const uint8_t shape_sizes[SHAPES][2] = {{8, 8},   {16, 8},  {8, 16},  {16, 16},
                                               {32, 8},  {8, 32},  {32, 16}, {16, 32},
                                               {32, 32}, {64, 32}, {32, 64}, {64, 64}};

typedef struct {
    int width, height;
    int along, deep; /* the content that it can hold, along a strip and across it */
    int cost;
    float unit_cost; /* for each position along a strip that it advances */
} Shape;

typedef struct {
    int cost, choice;
} Step;

/* A first OBJ or strip, and where the next would begin. */
typedef struct {
    int choice, cost, next;
    float unit_cost; /* its cost for each unit that it covers */
} Move;

/* The mask as one way of cutting sees it: strips run along, and follow each other in depth. */
typedef struct {
    bool transposed, reversed;
    int length, depth;
    /* A word for each position along, for each WORD_BITS of depth. These two are never reversed. */
    uint64_t *bits;
    int *texels_before; /* for each depth, the texels at lesser depths */

    Shape shapes[SHAPES * BOX_SIZES];
    int shape_count, overlap;
    int breadth_along, breadth_deep; /* how many choices are followed up at each step */
    uint64_t *strip;                 /* the current strip's bits, for each position along */
    uint64_t *runs;                  /* and those of the RUN positions from each, together */
    Step *along_steps, *deep_steps;
} StripView;

static void reach_add_row(Point *rows, float x, float y) {
    x = fabsf(x);
    y = fabsf(y);
    Point *row =
        &rows[min_int((int)(REACH_DIRECTIONS * x / (x + y + 1e-9F)), REACH_DIRECTIONS - 1)];
    *row = (Point){max_float(row->x, x), max_float(row->y, y)};
}

void reach_add(Reach *reach, Affine forward) {
    reach_add_row(reach->across, forward.a, forward.b);
    reach_add_row(reach->down, forward.c, forward.d);
}

/* Content of odd size sits half a texel off the centre, so only even sizes are considered. */
static bool reach_fits(const Reach *reach, int width, int height, int wide, int high) {
    float x = wide * REACH_SLACK / 2, y = high * REACH_SLACK / 2;
    int misses = 0;
    for (int i = 0; i < REACH_DIRECTIONS; i++)
        misses += (reach->across[i].x * x + reach->across[i].y * y >= (float)width) +
                  (reach->down[i].x * x + reach->down[i].y * y >= (float)height);
    return !misses;
}

/* The shape with as much content as stays inside a box of `scale` times its size. */
static Shape shape_for(const CoverRules *rules, int width, int height, int scale) {
    int wide = width, high = height;
    while (rules->reach && wide && high &&
           !reach_fits(rules->reach, width * scale / 2, height * scale / 2, wide, high)) {
        if (wide > high)
            wide -= 2;
        else
            high -= 2;
    }
    float cycles = rules->reach ? (float)(affine_obj_cycles(width * scale) * height * scale) : 0;
    /* Between equals, the narrower OBJ takes less of each scanline. */
    int cost = obj_bytes(width, height, rules->bpp, rules->boundary) + rules->obj_cost + width / 8;
    return (Shape){width, height, wide, high, .cost = cost + (int)(cycles * rules->cycle_cost)};
}

static int usable_shapes(const CoverRules *rules, Shape *shapes) {
    int count = 0;
    for (int i = 0; i < SHAPES; i++) {
        Shape doubled = shape_for(rules, shape_sizes[i][0], shape_sizes[i][1], 2);
        Shape single = shape_for(rules, shape_sizes[i][0], shape_sizes[i][1], 1);
        bool single_helps =
            single.cost < doubled.cost && min_int(single.along, single.deep) > 2 * rules->overlap;
        if (single_helps) shapes[count++] = single;
        if (single_helps && single.along == doubled.along && single.deep == doubled.deep) continue;
        if (min_int(doubled.along, doubled.deep) > rules->overlap) shapes[count++] = doubled;
    }
    return count;
}

static void read_mask(Arena *arena, StripView *view, const uint8_t *mask, Rect rect,
                      uint8_t value) {
    int width = rect_width(rect), height = rect_height(rect);
    int length = view->length = view->transposed ? height : width;
    view->depth = view->transposed ? width : height;
    view->bits = NEW_ARRAY(arena, uint64_t, length * (view->depth / WORD_BITS + 2));
    view->texels_before = NEW_ARRAY(arena, int, view->depth + 1);
    ptrdiff_t step = view->transposed ? width : 1;
    for (int deep = 0; deep < view->depth; deep++) {
        const uint8_t *texels = mask + (ptrdiff_t)deep * (view->transposed ? 1 : width);
        uint64_t *words = view->bits + deep / WORD_BITS * length;
        int count = view->texels_before[deep];
        for (int along = 0; along < length; along++) {
            bool is_set = texels[along * step] & value;
            words[along] |= (uint64_t)is_set << deep % WORD_BITS;
            count += is_set;
        }
        view->texels_before[deep + 1] = count;
    }
}

/* The strip is followed by clear positions, so that an OBJ can hang over its end. */
static void make_room(Arena *arena, StripView *view) {
    view->strip = NEW_ARRAY(arena, uint64_t, view->length + LARGEST_OBJ_SIDE);
    view->runs = NEW_ARRAY(arena, uint64_t, view->length + LARGEST_OBJ_SIDE);
    view->along_steps = NEW_ARRAY(arena, Step, view->length);
    view->deep_steps = NEW_ARRAY(arena, Step, view->depth);
    for (int deep = 0; deep < view->depth; deep++) view->deep_steps[deep].cost = UNKNOWN;
}

/* Where the `deep` lines from `start` begin in the mask. */
static int first_line(const StripView *view, int start, int deep) {
    return view->reversed ? view->depth - start - deep : start;
}

static void load_strip(StripView *view, int start, int deep) {
    uint64_t keep = deep >= WORD_BITS ? ~UINT64_C(0) : (UINT64_C(1) << deep) - 1;
    int line = first_line(view, start, deep), shift = line % WORD_BITS, length = view->length;
    const uint64_t *low = view->bits + line / WORD_BITS * length, *high = low + length;
    uint64_t *restrict strip = view->strip, *restrict runs = view->runs;
    for (int along = 0; along < length; along++)
        strip[along] = (low[along] >> shift | high[along] << 1 << (WORD_BITS - 1 - shift)) & keep;
    for (int along = 0; along < length; along++) {
        uint64_t run = 0;
        for (int i = 0; i < RUN; i++) run |= strip[along + i];
        runs[along] = run;
    }
    for (int along = 0; along < length; along++)
        view->along_steps[along] = (Step){UNKNOWN, UNKNOWN};
}

/* The bits of the strip's positions from `first` to `end`, together. It may add earlier ones, back
 * to `start`. */
static uint64_t bits_between(const StripView *view, int start, int first, int end) {
    uint64_t bits = 0;
    if (end - start < RUN) {
        for (; first < end; first++) bits |= view->strip[first];
        return bits;
    }
    for (; first < end - RUN; first += RUN) bits |= view->runs[first];
    return bits | view->runs[end - RUN];
}

static int texels_between(const StripView *view, int start, int end) {
    int line = first_line(view, start, end - start);
    return view->texels_before[line + end - start] - view->texels_before[line];
}

static bool is_occupied(const StripView *view, int deep) {
    return texels_between(view, deep, deep + 1) > 0;
}

static int bit_span(uint64_t bits) {
    return WORD_BITS - __builtin_clzll(bits) - __builtin_ctzll(bits);
}

/* The first place from `at` on that has any texels. */
static int first_along(const StripView *view, int at) {
    while (at < view->length && !view->strip[at]) at++;
    return at;
}

static int first_deep(const StripView *view, int at) {
    while (at < view->depth && !is_occupied(view, at)) at++;
    return at;
}

/* Where the OBJ after one that ends at `end` begins: back by the overlap, if content goes on. */
static int next_along(const StripView *view, int end) {
    return first_along(view, end < view->length && view->strip[end] ? end - view->overlap : end);
}

static int next_deep(const StripView *view, int end) {
    return first_deep(view,
                      end < view->depth && is_occupied(view, end) ? end - view->overlap : end);
}

/* The cheapest of the moves that reach `end`, and of the `breadth` others with the least unit cost.
 * `rest` gives the cost of what a move leaves uncovered. */
static Step best_move(StripView *view, Move *moves, int count, int end, int breadth,
                      int (*rest)(StripView *view, int start)) {
    Step best = {INT_MAX / 4, 0};
    for (int i = 0; i < count; i++)
        if (moves[i].next >= end && moves[i].cost < best.cost)
            best = (Step){moves[i].cost, moves[i].choice};
    for (int followed = 0; followed < breadth; followed++) {
        Move *move = NULL;
        for (int i = 0; i < count; i++)
            if (moves[i].next < end && moves[i].cost < best.cost &&
                (!move || moves[i].unit_cost < move->unit_cost))
                move = &moves[i];
        if (!move) break;
        int cost = move->cost + rest(view, move->next);
        if (cost < best.cost) best = (Step){cost, move->choice};
        for (int i = 0, next = move->next; i < count; i++)
            if (moves[i].next == next) moves[i].next = end;
    }
    return best;
}

static int strip_cost(StripView *view, int start) {
    if (start >= view->length) return 0;
    if (view->along_steps[start].cost != UNKNOWN) return view->along_steps[start].cost;
    Move moves[SHAPES * BOX_SIZES];
    int count = 0, end = start;
    uint64_t seen = 0;
    for (int i = 0, span = 0; i < view->shape_count; i++) {
        const Shape *shape = &view->shapes[i];
        if (start + shape->along > end) {
            seen |= bits_between(view, start, end, start + shape->along);
            end = start + shape->along;
            span = bit_span(seen);
        }
        if (span > shape->deep) continue;
        moves[count++] = (Move){i, shape->cost, next_along(view, end), shape->unit_cost};
        span = INT_MAX; /* the others of this length cost more */
    }
    view->along_steps[start] =
        best_move(view, moves, count, view->length, view->breadth_along, strip_cost);
    return view->along_steps[start].cost;
}

static int total_cost(StripView *view, int start) {
    if (start >= view->depth) return 0;
    if (view->deep_steps[start].cost != UNKNOWN) return view->deep_steps[start].cost;
    Move moves[SHAPES * BOX_SIZES];
    int count = 0;
    bool tried[LARGEST_OBJ_SIDE + 1] = {false};
    for (int i = 0; i < view->shape_count; i++) {
        int deep = min_int(view->shapes[i].deep, view->depth - start);
        if (tried[deep]) continue;
        tried[deep] = true;
        load_strip(view, start, deep);
        int cost = strip_cost(view, first_along(view, 0)), next = next_deep(view, start + deep);
        int texels = texels_between(view, start, min_int(next, view->depth));
        moves[count++] = (Move){deep, cost, next, (float)cost / (float)texels};
    }
    view->deep_steps[start] =
        best_move(view, moves, count, view->depth, view->breadth_deep, total_cost);
    return view->deep_steps[start].cost;
}

static Cell cell_at(const StripView *view, Rect rect, int along, int line) {
    const Shape *shape = &view->shapes[view->along_steps[along].choice];
    int end = min_int(along + shape->along, view->length);
    while (!view->strip[end - 1]) end--;
    uint64_t seen = 0;
    for (int i = along; i < end; i++) seen |= view->strip[i];
    int near = line + __builtin_ctzll(seen), span = bit_span(seen);
    Rect content = view->transposed ? (Rect){near, along, near + span, end}
                                    : (Rect){along, near, end, near + span};
    return (Cell){shape->width, shape->height, rect_moved(content, rect.left, rect.top)};
}

static void emit_cells(Arena *arena, StripView *view, Rect rect, Cells *cells) {
    for (int deep = first_deep(view, 0); deep < view->depth;) {
        int thickness = view->deep_steps[deep].choice;
        load_strip(view, deep, thickness);
        strip_cost(view, first_along(view, 0));
        for (int along = first_along(view, 0); along < view->length;) {
            *PUSH(arena, cells) = cell_at(view, rect, along, first_line(view, deep, thickness));
            along = next_along(view, along + view->shapes[view->along_steps[along].choice].along);
        }
        deep = next_deep(view, deep + thickness);
    }
}

static bool comes_after(const Shape *a, const Shape *b) {
    return a->along != b->along ? a->along > b->along : a->cost > b->cost;
}

/* Turns the shapes to suit the view, and sorts them by their length along a strip, then by cost. */
static void orient_shapes(StripView *view) {
    for (int i = 0; i < view->shape_count; i++) {
        Shape shape = view->shapes[i];
        if (view->transposed)
            shape = (Shape){shape.width, shape.height, shape.deep, shape.along, .cost = shape.cost};
        shape.unit_cost = (float)shape.cost / (float)(shape.along - view->overlap);
        int at = i;
        for (; at && comes_after(&view->shapes[at - 1], &shape); at--)
            view->shapes[at] = view->shapes[at - 1];
        view->shapes[at] = shape;
    }
}

bool cover_mask(Arena *arena, const uint8_t *mask, Rect rect, uint8_t value,
                const CoverRules *rules, Cells *cells) {
    /* With matrices the content comes in odd sizes, and there are too many ways to try them all. */
    StripView upright = {.overlap = rules->overlap,
                         .breadth_along = rules->reach ? 1 : SHAPES,
                         .breadth_deep = rules->reach ? 2 : SHAPES};
    StripView best = upright;
    upright.shape_count = usable_shapes(rules, upright.shapes);
    if (!upright.shape_count) return false;
    Arena *scratch = arena_child(arena);
    int least = INT_MAX;
    StripView axes[2] = {upright, upright};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        axes[i].transposed = i;
        orient_shapes(&axes[i]);
        read_mask(scratch, &axes[i], mask, rect, value);
    }
    for (int way = 0; way < (rules->reach ? 2 : 4); way++) {
        StripView view = axes[way & 1];
        view.reversed = way & 2;
        make_room(scratch, &view);
        int cost = total_cost(&view, first_deep(&view, 0));
        if (cost >= least) continue;
        least = cost;
        best = view;
    }
    emit_cells(arena, &best, rect, cells);
    arena_destroy(scratch);
    return true;
}
