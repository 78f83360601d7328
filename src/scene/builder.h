/* What the steps of `scene_build` share. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "importers/images.h"
#include "sample/sampler.h"
#include "scene/build.h"

/* From the rig's space to the Scene's. */
typedef struct {
    double scale;
    Vector offset; /* in screen pixels */
} View;

static inline Vector view_apply(const View *view, Vector point) {
    return (Vector){view->offset.x + point.x * view->scale, view->offset.y - point.y * view->scale};
}

/* What a Scene keeps of its making, so that a tick can be sampled again. */
typedef struct SceneSource {
    const Selection *selection;
    View view;
    Vector **shifts; /* for each animation, NULL or each tick's: the movement that was taken out */
} SceneSource;

View source_view(const SceneSource *source, int animation, int tick);

/* From an image's pixels, counted from the pivot, to the screen. */
static inline Affine view_place(const View *view, const Placed *placed) {
    double across = placed->world.scale_x * view->scale, down = placed->world.scale_y * view->scale;
    Rotation turn = placed->rotation;
    Vector pivot = view_apply(view, (Vector){placed->world.x, placed->world.y});
    return (Affine){
        (float)(across * turn.cos), (float)(down * turn.sin), (float)(0 - across * turn.sin),
        (float)(down * turn.cos),   (float)pivot.x,           (float)pivot.y};
}

/* An image's top-left corner, counted from the pivot that `key` gives it. */
static inline Point image_corner(const RigKey *key, const RigFile *file, const Image *image) {
    Vector pivot = key_pivot(key, file->pivot_x, file->pivot_y);
    return (Point){(float)(0 - pivot.x * image->width), (float)((pivot.y - 1) * image->height)};
}

/* The convex hull of an image's opaque pixels; or of the whole image, when it has none. */
typedef struct {
    LIST(Point) corners;
    bool is_solid;
} Outline;

typedef struct {
    Arena *arena, *scratch;
    const Rig *rig;
    const Options *options;
    Report *report;
    Selection *selection;
    Sampler sampler;
    Images *images;
    Outline *outlines; /* by ProjectImage.id, made when first asked for */
    Scene *scene;
    SceneSource *source;
    int *limbs;     /* for each member: in Scene.limbs, or -1 */
    int *image_ids; /* for each of Scene.images: its ProjectImage.id */
} Builder;

/* outline.c */

typedef struct {
    float left, top, right, bottom;
} Extent;

#define EXTENT_EMPTY ((Extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool extent_is_empty(Extent extent) {
    return !(extent.left < extent.right && extent.top < extent.bottom);
}

static inline void extent_add(Extent *extent, Point point) {
    *extent = (Extent){min_float(extent->left, point.x), min_float(extent->top, point.y),
                       max_float(extent->right, point.x), max_float(extent->bottom, point.y)};
}

enum { OPAQUE_ALPHA = 128 };

const Outline *outline_of(const Builder *builder, int id, const Image *image);
void extent_add_outline(Extent *extent, const Outline *outline, Affine place);
/* Adds the stamp's opaque pixels, with no skin worn. */
void extent_add_stamp(Extent *extent, const Builder *builder, const Stamp *stamp);

/* size.c */

/* The scale, the size of the first pose if `always_measure` is set or the scale needs it, and where
 * `--anchor` puts the origin. */
bool choose_view(Builder *builder, bool always_measure, SceneSize *size, View *view);

/* wardrobe.c: until `wardrobe_dress` has run, a stamp's `art` is a look, which is a file and a
 * pivot, and its `place` counts from that pivot. */

typedef struct Wardrobe Wardrobe;

Wardrobe *wardrobe_create(Builder *builder);
/* The look of a sprite, or -1 when it shows nothing whichever skins are worn. */
int wardrobe_look(Wardrobe *wardrobe, const RigKey *key);
/* Reads the images that the looks need, makes the Arts, and puts them on every stamp. */
bool wardrobe_dress(Wardrobe *wardrobe);

/* motion.c */

/* Fills in the moves of one animation, and shifts its stamps to match. */
bool add_motion(Builder *builder, int animation);

/* tracks.c */

/* Fills in the vocabulary, and all else that the Tracks hold. */
bool add_tracks(Builder *builder);

#endif
