#include "raster/ideal.h"

#include "base/parallel.h"
#include "scene/triangle.h"

#include <stdatomic.h>

/* An image is blurred once for each size that it is drawn at, in steps of half an octave along
 * each axis, counted from the scene's own scale. */
enum { LEVELS_EACH_WAY = 8, LEVELS = 2 * LEVELS_EACH_WAY + 1, BLUR_MARGIN = 2 };
#define SMALLEST_FACET 1e-5F /* twice its area in pixels; less has no sound inverse */

typedef struct {
    Arena *arena;
    Lock lock; /* held while a texture is made */
    const Image *image;
    Rect bounds;
    _Atomic(Texture *) textures[LEVELS][LEVELS];
} SourceImage;

struct Ideal {
    const Scene *scene;
    SourceImage *sources;
};

typedef struct {
    SourceImage *source;
    _Atomic(Texture *) *slot;
    Point footprint;
} Request;

Ideal *ideal_create(Arena *arena, const Scene *scene) {
    Ideal *ideal = NEW(arena, Ideal);
    ideal->scene = scene;
    ideal->sources = NEW_ARRAY(arena, SourceImage, scene->images.count);
    for (int i = 0; i < scene->images.count; i++) {
        SourceImage *source = &ideal->sources[i];
        source->arena = arena_child(arena);
        source->lock = (Lock)LOCK_INITIALIZER;
        source->image = &scene->images.items[i].image;
        source->bounds = image_bounds(source->image);
    }
    return ideal;
}

Outfit art_outfit(const Art *art, uint32_t skins) {
    for (int i = art->outfit_count - 1; i >= 0; i--)
        if (skins >> art->outfits[i].skin & 1) return art->outfits[i];
    return (Outfit){.skin = -1, .image = art->image};
}

Rect ideal_image_bounds(const Ideal *ideal, int image) {
    return ideal->sources[image].bounds;
}

/* The nearest level to a size whose square, relative to the scene's scale, is `squared`. */
static int level_for(float squared) {
    int exponent;
    frexpf(squared * (float)M_SQRT1_2, &exponent);
    return squared > 0 ? clamp_int(exponent, -LEVELS_EACH_WAY, LEVELS_EACH_WAY) : -LEVELS_EACH_WAY;
}

static float footprint_at(const Scene *scene, int level) {
    return scene->pixel_art ? 0 : (float)(1 / (scene->scale * sqrt(ldexp(1, level))));
}

static void make_texture(void *context) {
    Request *request = context;
    SourceImage *source = request->source;
    if (*request->slot) return;
    Texture *texture = NEW(source->arena, Texture);
    *texture = texture_create(source->arena, source->image, source->bounds, request->footprint);
    *request->slot = texture;
}

static const Texture *texture_for(const Ideal *ideal, int image, Affine place, float zoom) {
    const Scene *scene = ideal->scene;
    float unit = (float)(1 / (scene->scale * scene->scale)) / (zoom * zoom);
    int across = scene->pixel_art ? 0 : level_for((place.a * place.a + place.c * place.c) * unit);
    int down = scene->pixel_art ? 0 : level_for((place.b * place.b + place.d * place.d) * unit);
    SourceImage *source = &ideal->sources[image];
    _Atomic(Texture *) *slot = &source->textures[across + LEVELS_EACH_WAY][down + LEVELS_EACH_WAY];
    if (*slot) return *slot;
    Request request = {source, slot, {footprint_at(scene, across), footprint_at(scene, down)}};
    lock_during(&source->lock, make_texture, &request);
    return *slot;
}

static Affine outfit_place(const LimbInstance *instance, Outfit outfit) {
    return affine_compose(instance->place, (Affine){1, 0, 0, 1, outfit.offset.x, outfit.offset.y});
}

/* With no owner. False if the skins hide it. */
static bool brush_for(const Ideal *ideal, const LimbInstance *instance, uint32_t skins, float zoom,
                      Brush *brush) {
    Outfit outfit = art_outfit(&ideal->scene->arts.items[instance->art], skins);
    if (outfit.image < 0) return false;
    const Texture *texture = texture_for(ideal, outfit.image, instance->place, zoom);
    *brush = (Brush){texture, affine_compose(outfit_place(instance, outfit), texture->to_image),
                     instance->alpha, .nearest = ideal->scene->pixel_art};
    return true;
}

int64_t ideal_draw(const Ideal *ideal, Canvas *canvas, const LimbInstance *instance, uint32_t skins,
                   float zoom, int owner) {
    Brush brush;
    if (!brush_for(ideal, instance, skins, zoom, &brush)) return 0;
    brush.owner = (uint16_t)owner;
    return canvas_draw_behind(canvas, &brush);
}

static Point vertex_place(const Surface *surface, const LimbInstance *patches,
                          SurfaceVertex vertex) {
    Point sum = {0, 0};
    float count = 0;
    for (uint64_t rest = vertex.patches; rest; rest &= rest - 1, count++) {
        int patch = __builtin_ctzll(rest);
        Point corner = surface->patch_corners[patch];
        Point at = affine_apply(patches[patch].place,
                                (Point){vertex.texel.x - corner.x, vertex.texel.y - corner.y});
        sum = (Point){sum.x + at.x, sum.y + at.y};
    }
    return (Point){sum.x / count, sum.y / count};
}

/* Its patches are the instances of `pose` from `first` on. */
static void visit_surface(const Ideal *ideal, const Surface *surface, Pose pose, int first,
                          float zoom, BrushVisitor *visit, void *context) {
    const LimbInstance *patches = pose.instances + first;
    for (int i = surface->facets.count - 1; i >= 0; i--) {
        const Facet *facet = &surface->facets.items[i];
        Point from[3], to[3];
        for (int k = 0; k < 3; k++) {
            SurfaceVertex vertex = surface->vertices.items[facet->corners[k]];
            from[k] =
                (Point){vertex.texel.x - surface->corner.x, vertex.texel.y - surface->corner.y};
            to[k] = vertex_place(surface, patches, vertex);
        }
        if (min_float(fabsf(triangle_turn(from)), fabsf(triangle_turn(to))) < SMALLEST_FACET)
            continue;
        const LimbInstance *patch = &patches[facet->patch];
        const Texture *texture = texture_for(ideal, surface->image, patch->place, zoom);
        Brush brush = {texture,
                       affine_compose(triangle_map(from, to), texture->to_image),
                       patch->alpha,
                       ideal->scene->pixel_art,
                       (uint16_t)(first + facet->patch),
                       to};
        visit(context, &brush);
    }
}

/* The Surface whose patches are all there, and end at instance `last`; or NULL. */
static const Surface *surface_ending_at(const Scene *scene, Pose pose, int last) {
    const Art *art = &scene->arts.items[pose.instances[last].art];
    if (!art->surface || art->patch + 1 != art->surface->patch_count || last < art->patch)
        return NULL;
    const Art *first = &scene->arts.items[pose.instances[last - art->patch].art];
    return first->surface == art->surface && !first->patch ? art->surface : NULL;
}

void ideal_visit_brushes(const Ideal *ideal, Pose pose, uint32_t skins, float zoom,
                         BrushVisitor *visit, void *context) {
    for (int i = pose.count - 1; i >= 0; i--) {
        const Surface *surface = surface_ending_at(ideal->scene, pose, i);
        Brush brush;
        if (surface) {
            i -= surface->patch_count - 1;
            if (art_outfit(&ideal->scene->arts.items[pose.instances[i].art], skins).image >= 0)
                visit_surface(ideal, surface, pose, i, zoom, visit, context);
        } else if (brush_for(ideal, &pose.instances[i], skins, zoom, &brush)) {
            brush.owner = (uint16_t)i;
            visit(context, &brush);
        }
    }
}

static void draw_brush(void *canvas, const Brush *brush) {
    canvas_draw_behind(canvas, brush);
}

void ideal_draw_pose(const Ideal *ideal, Canvas *canvas, Pose pose, uint32_t skins, float zoom) {
    ideal_visit_brushes(ideal, pose, skins, zoom, draw_brush, canvas);
}

Rect ideal_bounds(const Ideal *ideal, Pose pose, uint32_t skins) {
    Rect bounds = {0};
    for (int i = 0; i < pose.count; i++) {
        const LimbInstance *instance = &pose.instances[i];
        Outfit outfit = art_outfit(&ideal->scene->arts.items[instance->art], skins);
        if (outfit.image < 0 || rect_is_empty(ideal->sources[outfit.image].bounds)) continue;
        Rect source = rect_grown(ideal->sources[outfit.image].bounds, 1);
        bounds = rect_union(bounds, rect_placed(source, outfit_place(instance, outfit)));
    }
    return rect_is_empty(bounds) ? bounds : rect_grown(bounds, BLUR_MARGIN);
}

Image ideal_render(Arena *arena, const Ideal *ideal, Pose pose, uint32_t skins, Rect view) {
    Image image = image_create(arena, rect_width(view), rect_height(view));
    Arena *scratch = arena_child(arena);
    Canvas canvas = {0};
    canvas_reset(scratch, &canvas, view);
    ideal_draw_pose(ideal, &canvas, pose, skins, 1);
    for (size_t i = 0; i < rect_area(view); i++)
        image.pixels[i] = pixel_unpremultiply(canvas.pixels[i]);
    arena_destroy(scratch);
    return image;
}
