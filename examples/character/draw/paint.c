#include "paint.h"

#include "outline.h"

enum { REACH = 200, SIDE = 2 * REACH, MARGIN = 8, INK = 0x33202E };

/* The ink is a little over a pixel wide when the character is 96 pixels tall. */
static const float ink_width = 4.2F, rim_width = 4.5F, edge_softness = 1.4F;
static const Point towards_light = {0.5F, 0.866F};

typedef struct {
    float r, g, b, a; /* premultiplied, 0 to 1 */
} Colour;

typedef struct {
    Colour *pixels; /* SIDE by SIDE, from the bottom row up, with the pivot in the middle */
    Outline solid;  /* the last one painted */
    float shade_depth;
} Canvas;

static Colour opaque(uint32_t rgb) {
    return (Colour){(rgb >> 16) / 255.0F, (rgb >> 8 & 255) / 255.0F, (rgb & 255) / 255.0F, 1};
}

static Colour mix(Colour under, Colour over, float amount) {
    return (Colour){under.r + (over.r - under.r) * amount, under.g + (over.g - under.g) * amount,
                    under.b + (over.b - under.b) * amount, under.a + (over.a - under.a) * amount};
}

static float coverage(float distance) {
    return min_float(max_float(0.5F - distance / edge_softness, 0), 1);
}

/* How far a step towards the light (or away, if negative) leaves the last solid: 0 to 1. */
static float exposure(const Canvas *canvas, Point at, float step) {
    Point moved = {at.x + towards_light.x * step, at.y + towards_light.y * step};
    return 1 - coverage(outline_distance(&canvas->solid, moved));
}

static Colour lit(const Canvas *canvas, const Material *material, Point at) {
    Colour colour =
        mix(opaque(material->base), opaque(material->light), exposure(canvas, at, rim_width));
    return mix(colour, opaque(material->shade), exposure(canvas, at, -canvas->shade_depth));
}

static Colour marked(const Canvas *canvas, const Mark *mark, float distance, Point at,
                     Colour under) {
    switch (mark->kind) {
    case SOLID: under = mix(under, opaque(INK), coverage(distance - ink_width)); break;
    case PATCH: distance = max_float(distance, outline_distance(&canvas->solid, at)); break;
    case LINE: distance -= mark->size / 2; break;
    default: break;
    }
    float amount = coverage(distance);
    if (amount == 0) return under;
    bool shaded = mark->kind == SOLID || mark->kind == PATCH;
    return mix(under, shaded ? lit(canvas, mark->material, at) : opaque(mark->material->base),
               amount);
}

static void paint_mark(Arena *arena, Canvas *canvas, const Mark *mark, bool mirrored) {
    Outline outline = outline_parse(arena, mark->shape, mark->kind != LINE, mirrored);
    if (mark->kind == SOLID) {
        canvas->solid = outline;
        canvas->shade_depth = mark->size;
    }
    Rect area = rect_intersection(rect_grown(outline_bounds(&outline), MARGIN),
                                  (Rect){-REACH, -REACH, REACH, REACH});
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            Point at = {x + 0.5F, y + 0.5F};
            Colour *pixel = &canvas->pixels[(y + REACH) * SIDE + x + REACH];
            *pixel = marked(canvas, mark, outline_distance(&outline, at), at, *pixel);
        }
}

static Rgba straight(Colour colour) {
    int alpha = round_int(colour.a * 255);
    if (!alpha) return (Rgba){0};
    float scale = 255 / colour.a;
    return (Rgba){round_int(colour.r * scale), round_int(colour.g * scale),
                  round_int(colour.b * scale), alpha};
}

static Painting trimmed(Arena *arena, const Canvas *canvas) {
    Rect used = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (straight(canvas->pixels[y * SIDE + x]).a)
                used = rect_union(used, (Rect){x, y, x + 1, y + 1});
    Image image = image_create(arena, rect_width(used), rect_height(used));
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            image.pixels[y * image.width + x] =
                straight(canvas->pixels[(used.bottom - 1 - y) * SIDE + used.left + x]);
    return (Painting){image, REACH - used.left, used.bottom - REACH};
}

Painting paint(Arena *arena, const Mark *const layers[MAX_LAYERS]) {
    Arena *scratch = arena_child(arena);
    Canvas canvas = {.pixels = NEW_ARRAY(scratch, Colour, SIDE * SIDE)};
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        for (const Mark *mark = layers[layer]; mark && mark->kind != END; mark++) {
            paint_mark(scratch, &canvas, mark, false);
            if (mark->paired) paint_mark(scratch, &canvas, mark, true);
        }
    Painting painting = trimmed(arena, &canvas);
    arena_destroy(scratch);
    return painting;
}
