/* Sorting the parts of every frame into layers. A layer shows one image at a time and owns a run of
 * neighbouring limbs, so the order of the layers is all that a pull mask has to express. */
#ifndef TARGETS_GEDS_LIMBS_LAYERS_H
#define TARGETS_GEDS_LIMBS_LAYERS_H

#include "targets/geds/limbs/bitmaps.h"

typedef enum {
    LAYERS_FLAT,     /* one layer, for the whole frame */
    LAYERS_BY_DEPTH, /* the nth part from the front is in the nth layer */
    LAYERS_BY_LIMB   /* a kept limb has a layer to itself, wherever it is in depth */
} LayerRule;

/* What one layer shows in one hold. */
typedef struct {
    int layer, kept;
    PlacedBitmap image; /* among its layer's images */
} Cel;

/* A run of ticks that show the same. */
typedef struct {
    int animation, tick, tick_count;
    Cel cels[STOCK_MAX_LIMBS]; /* front to back; their layers rise, in one run or two */
    int cel_count;
} Hold;

typedef struct {
    BitmapSet images; /* trimmed, and never empty */
    int *shown;       /* for each animation, how many of the images it shows */
} Layer;

typedef struct {
    Layer layers[STOCK_MAX_LIMBS];
    int layer_count, animation_count;
    LIST(Hold) holds; /* by animation and tick */
} Layering;

/* False when some frame has too many parts for the rule, or an order that it cannot keep. */
bool stock_make_layers(Arena *arena, const Packed *baked, LayerRule rule, Layering *layering);

/* The cel that `hold` has in `layer`, or NULL. */
const Cel *hold_cel(const Hold *hold, int layer);

static inline Block cel_image(const Layering *layering, const Cel *cel) {
    return layering->layers[cel->layer].images.bitmaps.items[cel->image.index];
}

#endif
