#include "outline.h"

#include <stdlib.h>

enum { MAX_KNOTS = 40, STEPS_PER_SPAN = 8, STEPS_PER_TURN = 48 };

typedef struct {
    Point at;
    bool corner;
} Knot;

static int read_knots(const char *text, Knot knots[MAX_KNOTS]) {
    int count = 0;
    for (char *rest; *text && count < MAX_KNOTS; count++) {
        knots[count].at.x = strtof(text, &rest);
        knots[count].at.y = strtof(rest + 1, &rest);
        knots[count].corner = *rest == '!';
        text = rest + knots[count].corner;
    }
    return count;
}

static void add_arc(Arena *arena, Outline *outline, Point centre, Point radius, int first_step,
                    int last_step) {
    for (int step = first_step; step <= last_step; step++) {
        float angle = 2 * (float)M_PI * step / STEPS_PER_TURN;
        *PUSH(arena, &outline->points) =
            (Point){centre.x + radius.x * cosf(angle), centre.y + radius.y * sinf(angle)};
    }
}

/* The curve's direction at `knot` on the way to `next`, as long as that span. */
static Point tangent(Point previous, Knot knot, Point next) {
    Point span = {next.x - knot.at.x, next.y - knot.at.y};
    if (knot.corner) return span;
    Point across = {next.x - previous.x, next.y - previous.y};
    float scale = 1.08F * hypotf(span.x, span.y) / hypotf(across.x, across.y);
    return (Point){across.x * scale, across.y * scale};
}

static void add_span(Arena *arena, Outline *outline, const Knot around[4]) {
    Point from = around[1].at, to = around[2].at;
    Point out = tangent(around[0].at, around[1], to), back = tangent(around[3].at, around[2], from);
    for (int step = 0; step < STEPS_PER_SPAN; step++) {
        float t = (float)step / STEPS_PER_SPAN, s = 1 - t;
        float blend = t * t * (3 - 2 * t), leave = t * s * s, arrive = t * t * s;
        *PUSH(arena, &outline->points) =
            (Point){from.x + (to.x - from.x) * blend + out.x * leave + back.x * arrive,
                    from.y + (to.y - from.y) * blend + out.y * leave + back.y * arrive};
    }
}

static void add_curve(Arena *arena, Outline *outline, const Knot *knots, int count) {
    for (int span = 0; span < count - !outline->closed; span++) {
        Knot around[4];
        for (int i = 0; i < 4; i++) {
            int index = span + i - 1;
            around[i] =
                knots[outline->closed ? (index + count) % count : clamp_int(index, 0, count - 1)];
        }
        add_span(arena, outline, around);
    }
    if (!outline->closed) *PUSH(arena, &outline->points) = knots[count - 1].at;
}

Outline outline_parse(Arena *arena, const char *shape, bool closed, bool mirrored) {
    Outline outline = {.closed = closed};
    bool ellipse = shape[0] == 'o', limb = shape[0] == '|';
    Knot knots[MAX_KNOTS] = {0};
    int count = read_knots(shape + (ellipse || limb), knots);
    if (ellipse) {
        add_arc(arena, &outline, knots[0].at, knots[1].at, 0, STEPS_PER_TURN - 1);
    } else if (limb) {
        float top = knots[1].at.x, bottom = knots[1].at.y;
        add_arc(arena, &outline, (Point){0, 0}, (Point){top, top}, 0, STEPS_PER_TURN / 2);
        add_arc(arena, &outline, (Point){0, -knots[0].at.x}, (Point){bottom, bottom},
                STEPS_PER_TURN / 2, STEPS_PER_TURN);
    } else {
        add_curve(arena, &outline, knots, count);
    }
    for (int i = 0; mirrored && i < outline.points.count; i++) outline.points.items[i].x *= -1;
    return outline;
}

Rect outline_bounds(const Outline *outline) {
    Rect bounds = {0};
    for (int i = 0; i < outline->points.count; i++) {
        int x = floor_int(outline->points.items[i].x), y = floor_int(outline->points.items[i].y);
        bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
    }
    return bounds;
}

float outline_distance(const Outline *outline, Point at) {
    const Point *points = outline->points.items;
    float nearest = INFINITY;
    bool inside = false;
    for (int i = !outline->closed; i < outline->points.count; i++) {
        Point a = points[i ? i - 1 : outline->points.count - 1], b = points[i];
        Point edge = {b.x - a.x, b.y - a.y}, away = {at.x - a.x, at.y - a.y};
        float along = (away.x * edge.x + away.y * edge.y) / (edge.x * edge.x + edge.y * edge.y);
        along = min_float(max_float(along, 0), 1);
        Point gap = {away.x - edge.x * along, away.y - edge.y * along};
        nearest = min_float(nearest, gap.x * gap.x + gap.y * gap.y);
        if ((a.y > at.y) != (b.y > at.y) && away.x < edge.x * away.y / edge.y) inside = !inside;
    }
    return inside && outline->closed ? -sqrtf(nearest) : sqrtf(nearest);
}
