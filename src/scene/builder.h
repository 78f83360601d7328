/* What the steps of `scene_build` share. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "sample/pose_source.h"
#include "scene/build.h"
#include "scene/mesh_image.h"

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
    Affine place = {
        (float)(across * turn.cos), (float)(down * turn.sin), (float)(0 - across * turn.sin),
        (float)(down * turn.cos),   (float)pivot.x,           (float)pivot.y};
    if (placed->shear == 0) return place;
    place.b -= (float)(placed->shear * view->scale * turn.cos);
    place.d += (float)(placed->shear * view->scale * turn.sin);
    return place;
}

/* For an image whose pixels are not one unit wide. */
static inline Affine with_pixel_size(Affine place, float size) {
    return (Affine){place.a * size, place.b * size, place.c * size,
                    place.d * size, place.x,        place.y};
}

/* An instance that squeezes an image's pixel to less of a screen pixel than this has no area. */
#define INSTANCE_LEAST_AREA 1e-9F

/* An image's top-left corner, counted from a limb's pivot. */
static inline Point image_corner(Vector limb_pivot, const ProjectFile *file, const Image *image) {
    Vector pivot = pivot_or(limb_pivot, file->pivot);
    return (Point){(float)(0 - pivot.x * image->width), (float)((pivot.y - 1) * image->height)};
}

/* From an image's pixels to the screen. */
static inline Affine image_place(const View *view, const Placed *placed, const ProjectFile *file,
                                 const ProjectImage *image) {
    Point corner = image_corner(placed->pivot, file, &image->image);
    return affine_compose(
        with_pixel_size(view_place(view, placed), (float)image->layout.pixel_size),
        (Affine){1, 0, 0, 1, corner.x, corner.y});
}

/* The convex hull of an image's opaque pixels; or of the whole image, when it has none. */
typedef struct {
    Points corners;
    bool is_solid;
} Outline;

/* By the number of an image; each is made when it is first asked for. */
typedef LIST(Outline *) Outlines;

/* The boxes, points and kept limbs of one tick. */
typedef struct {
    const Placed *items;
    int count;
} Markers;

/* A mesh on one tick. */
typedef struct {
    const Mesh *mesh;
    const Point *points; /* its vertices on the screen */
    Pose *pose;
    int position;      /* of the instance that stands for it */
    int group, number; /* for `meshes_divide` */
} MeshUse;

typedef struct {
    Arena *arena, *scratch;
    const Project *project;
    const Options *options;
    Report *report;
    const Selection *selection;
    Sampler *sampler;
    Images *images;
    Outlines *outlines;       /* by ProjectImage.id */
    Outlines *scene_outlines; /* by position in Scene.images */
    Scene *scene;
    SceneSource *source;
    int *limbs;           /* for each member: in Scene.limbs, or -1 */
    unsigned *seen_as;    /* for each member: KIND_BIT of each kind that it was sampled as */
    Markers **markers;    /* for each animation and tick */
    bool size_is_partial; /* the first pose has images that cannot be read */
    Positions aims;       /* the members that `--aim` names, by id */
    bool *hidden_for_aim; /* scratch: a flag for each member */
    LIST(const ProjectImage *) image_sources; /* for each of Scene.images; NULL for a mesh's part */
    LIST(MeshUse) meshes;
    long long mesh_vertices;
} Builder;

static inline void builder_sample(const Builder *builder, const Clip *clip, double time) {
    builder->project->poses->sample_pose(builder->sampler, clip, time);
}

/* build.c */

/* Gives a member's limb an id among the kept ones, unless it has one. Returns NULL with an error.
 */
Limb *keep_limb(Builder *builder, int member);

/* aim.c */

/* Gives the bones of `--aim` the first kept ids, and keeps every limb that hangs from them. */
bool keep_aimed_limbs(Builder *builder);
/* Sets a flag for each member: whether it is an object, or else a bone, that hangs from `bone` on
 * this tick. A bone hangs from itself. */
void find_hanging(const Builder *builder, const Clip *clip, int tick, int bone, bool are_objects,
                  bool *hanging);

/* outline.c */

typedef struct {
    float left, top, right, bottom;
} Extent;

#define AFFINE_IDENTITY ((Affine){1, 0, 0, 1, 0, 0})
#define EXTENT_EMPTY ((Extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool extent_is_empty(Extent extent) {
    return !(extent.left < extent.right && extent.top < extent.bottom);
}

static inline void extent_add(Extent *extent, Point point) {
    *extent = (Extent){min_float(extent->left, point.x), min_float(extent->top, point.y),
                       max_float(extent->right, point.x), max_float(extent->bottom, point.y)};
}

enum { OPAQUE_ALPHA = 128 };

const Outline *outline_of(const Builder *builder, const ProjectImage *image);
void extent_add_outline(Extent *extent, const Outline *outline, Affine place);
/* Points around a mesh's opaque pixels; or if it has none, with `is_solid` false, its vertices. */
Outline mesh_outline(Arena *arena, const View *view, const Placed *placed,
                     const ProjectImage *image);
/* Of its opaque pixels, with no skin worn. */
Extent pose_extent(const Builder *builder, const Pose *pose);

/* size.c */

#define SIZE_SLACK 0.01 /* for the rounding of a pose that is exactly on a limit */

static inline bool fits_screen(double width, double height) {
    return width <= SCREEN_WIDTH + SIZE_SLACK && height <= SCREEN_HEIGHT + SIZE_SLACK;
}

/* A scale that can be typed back. `bias` is added to the last figure, which is then rounded down.
 */
static inline double four_figures(double scale, double bias) {
    double unit = 1000;
    while (scale * unit < 1000 && unit < 1e9) unit *= 10;
    return fmax(floor(scale * unit + bias), 1) / unit;
}

/* Sets the Scene's scale and `pixel_art`, and the view, which has the origin of `--anchor`. */
bool choose_view(Builder *builder);
/* `unreadable` is set to a flag for each file, if the first pose has images that cannot be read. */
SceneSize measure_size(Builder *builder, const bool **unreadable);

/* wardrobe.c: until `wardrobe_dress` has run, an instance's `art` is a look, which is a file, a
 * pivot and a tint, and its `place` counts from that pivot. */

typedef struct Wardrobe Wardrobe;

Wardrobe *wardrobe_create(Builder *builder);
/* The look of a sprite, or -1 when it shows nothing whichever skins are worn. */
int wardrobe_look(Wardrobe *wardrobe, const Placed *placed);
/* Reads the images that the looks need, makes the Arts, and puts them on every instance. */
bool wardrobe_dress(Wardrobe *wardrobe);

/* meshes.c: until `meshes_divide` has run, a mesh is one instance, whose `place` means nothing. */

Point *mesh_on_screen(Arena *arena, const View *view, const Placed *placed);
/* Keeps the shape of the mesh that is to be at this position in the pose. */
void meshes_note(Builder *builder, const Placed *placed, Pose *pose, int position);
/* After `wardrobe_dress`. */
bool meshes_divide(Builder *builder);

/* motion.c */

/* Fills in the moves of one animation, and shifts its instances to match. */
bool add_motion(Builder *builder, int index);

/* tracks.c */

/* Fills in the vocabulary, and all else that the Tracks hold. */
bool add_tracks(Builder *builder);

#endif
