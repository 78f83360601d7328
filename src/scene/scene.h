/* The Scene: one entity's poses on every tick, in screen pixels, with the options applied.
 *
 * x runs right and y down. (0, 0) is the top-left corner of the character's origin pixel, after
 * `--anchor`, and after the object's own movement has been taken out. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/image.h"
#include "base/maths.h"
#include "base/names.h"
#include "format/tracks.h"

enum {
    SCENE_MAX_SKINS = 32,
    SCENE_REACH = 4096 /* no corner of an instance lies further than this from the origin */
};

/* What one skin shows in place of an Art. */
typedef struct {
    int skin;
    int image;    /* in Scene.images, or -1 when the skin hides it */
    Point offset; /* of that image's top-left corner, in the Art's pixels: this allows for pivots */
} Outfit;

typedef struct {
    Point texel;      /* in the whole image, of which the Surface's and the patches' are parts */
    uint64_t patches; /* a bit for each that it belongs to; it lies at the mean of their places */
} SurfaceVertex;

typedef struct {
    int corners[3];
    int patch;
} Facet;

/* A mesh that bends is divided into patches, each an Art that moves as an image does. A pose has an
 * instance for each, side by side and in order. Drawn singly they nearly meet; the Surface is what
 * draws them as one. */
typedef struct {
    int image;    /* in Scene.images */
    Point corner; /* of that image in the whole one, like the next */
    const Point *patch_corners;
    int patch_count;
    LIST(SurfaceVertex) vertices;
    LIST(Facet) facets; /* back to front */
} Surface;

/* Something that a limb can show. There is one for each image, except that an image which skins
 * replace has one for each pivot that gives other offsets. */
typedef struct {
    int image; /* in Scene.images with no skin worn, or -1 when only skins show anything */
    /* By rising skin: each skin that has a rule for this image. The last one worn wins. An image
     * that every such rule leaves as it is has none. */
    Outfit *outfits;
    int outfit_count;
    const Surface *surface; /* of which it is a patch, or NULL */
    int patch;
} Art;

/* One limb on one tick. Limbs with no alpha, no area or nothing to show have no instance. A limb
 * has several, side by side, if it is a Surface or if skins place it in different ways. */
typedef struct {
    int limb; /* in Scene.limbs: one id across all animations */
    int art;
    Affine place; /* from the Art's pixels (y down, (0, 0) at the top-left corner) to the screen */
    float alpha;  /* above 0, at most 1 */
} LimbInstance;

typedef struct {
    LimbInstance *instances; /* back to front */
    int count;
} Pose;

typedef struct {
    Pose *poses; /* one for each of `track.tick_count` ticks */
    int fps;     /* 60, or fewer to hold pictures for longer */
    Track track;
    float weight; /* `--weight`; 0 where none was given, which counts as 1 */
} SceneAnimation;

typedef struct {
    const char *name;
    int kept;      /* in Vocabulary.kept, or -1 */
    bool is_aimed; /* the game may turn it to any angle; it is kept too */
    float weight;  /* `--limb-weight`, with 0 as above */
} Limb;

typedef struct {
    const char *name; /* as the project spells it */
    Image image;      /* untrimmed */
} SceneImage;

typedef struct {
    const char *path; /* of the project, for messages */
    double scale;
    bool pixel_art;
    LIST(SceneImage) images; /* only those that are drawn */
    LIST(Art) arts;
    LIST(Limb) limbs;
    LIST(SceneAnimation) animations;
    Vocabulary vocabulary;
    Names inputs; /* every file that was read to make this */
    /* What else that depended on: paths that were tried and held nothing, and folders that were
     * listed. If one of them changes, other files might be read. */
    Names probes;
    const struct SceneSource *source; /* for `scene_bones`; NULL in a Scene made by hand */
} Scene;

#endif
