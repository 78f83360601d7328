/* A DragonBones project, with every name looked up and every count checked.
 * As in the file, y runs down, angles are degrees clockwise, and keys are timed in frames. */
#ifndef ARMATURE_ARMATURE_H
#define ARMATURE_ARMATURE_H

#include "armature/basis.h"
#include "armature/timeline.h"
#include "base/table.h"

enum { NO_PARENT = -1, DEFAULT_SKIN = 0 };

typedef struct Armature Armature;

typedef struct {
    const char *name;
    int line, parent;
    double length;
    Placement setup;
    bool inherits_translation, inherits_rotation, inherits_scale, inherits_reflection;
    Positions constraints; /* those whose chain begins here */
} Bone;

/* Inverse kinematics: `root` and `bone`, which may be the same, turn to reach `target`. */
typedef struct {
    int root, bone, target;
    int line;
    double weight;
    bool bends_positive;
} Constraint;

/* One bone's pull on one vertex. */
typedef struct {
    int vertex, bone;
    double weight;
    const Basis *binding; /* from the mesh's space to the bone's, when they were bound */
} Influence;

typedef struct {
    Mesh mesh;
    const Vector *vertices;
    LIST(Influence) influences; /* with none, the mesh follows its slot's bone */
    int number;                 /* among its armature's */
} Geometry;

typedef enum {
    DISPLAY_NONE,
    DISPLAY_IMAGE,
    DISPLAY_MESH,
    DISPLAY_ARMATURE,
    DISPLAY_BOX
} DisplayKind;

/* One thing that a slot can show. */
typedef struct Display {
    DisplayKind kind;
    const char *name, *path;
    int line;
    Basis basis; /* in the bone's space */

    Vector pivot; /* as `Placed` has it, for an image or a box */
    int file;     /* in Project.files */
    /* Images that several skins place alike are sampled as one, whose file the skins swap. The
     * `leader` is the first of them, and `swapped_file` is the leader's. */
    const struct Display *leader;
    int swapped_file;

    const Geometry *geometry;
    bool deforms; /* the geometry's keys apply */

    const Armature *armature;
    const char *plays; /* the animation that it starts with, or NULL */

    Vector size;
    const Polygon *outline;
} Display;

typedef struct {
    Display *items;
    int count;
    bool is_listed; /* if not, the skin leaves the slot as it is */
} Displays;

/* What a slot's red, green, blue and alpha are multiplied by. */
enum { COLOUR_CHANNELS = 4, ALPHA_CHANNEL = 3 };

typedef enum { BLEND_MODE_NORMAL, BLEND_MODE_ADD, BLEND_MODE_OTHER } BlendMode;

typedef struct {
    const char *name;
    int line, bone;
    int display; /* in the setup pose; -1 for none */
    double colour[COLOUR_CHANNELS];
    BlendMode blend;
    Displays *skins; /* one for each of the armature's */
    bool nests;      /* some display is an armature */
} Slot;

/* The values of these keys are: x and y; rotation and skew; the two scales. */
typedef struct {
    Timeline translation, rotation, scale;
    double time_scale, time_offset;
} BoneMotion;

/* A moment at which a slot's nested armature begins an animation. */
typedef struct {
    double frame;
    const char *animation; /* NULL for its usual one */
    int order;             /* of two on one frame, the later counts */
} Start;

typedef struct {
    Timeline display, colour;
    LIST(Start) starts; /* in order of time */
} SlotMotion;

typedef struct {
    double frame;
    Trigger trigger;
    int order; /* in the file */
} TimedTrigger;

typedef struct ArmatureAnimation {
    const char *name;
    int line;
    double duration, frame_ms;
    int plays; /* 0 for ever */
    bool is_still;
    /* For each of the armature's; NULL where nothing is keyed. */
    BoneMotion **bones;
    SlotMotion **slots;
    Timeline **constraints;      /* the values are the weight, and 1 for a positive bend */
    Timeline **deforms;          /* `numbers` are added to the coordinates from values[0] on */
    Timeline draw_order;         /* `numbers` are pairs of a slot and how far it moves */
    LIST(TimedTrigger) triggers; /* in order of time */
    /* When it is nested, it hands over to `next` at that frame. */
    const struct ArmatureAnimation *next;
    double next_frame;
} ArmatureAnimation;

/* The most that one pose holds in one skin, with its nested armatures. */
typedef struct {
    int parts, vertices, depth;
} PoseSize;

struct Armature {
    const char *name;
    int line;
    LIST(Bone) bones;
    int *posing_order; /* each bone after its parent and its constraints' targets */
    LIST(Constraint) constraints;
    LIST(Slot) slots; /* back to front */
    Names skins;      /* the default is first */
    int geometry_count;
    LIST(ArmatureAnimation) animations;
    Table animation_names;
    const char *plays; /* the animation that it starts with when nested, or NULL */
    PoseSize most;
    bool mirrors_children; /* the rule, since 5.0, for bones that do not inherit scale */
};

typedef struct {
    const char *path;
    const char *name, *version; /* either may be NULL */
    const char *texture_atlas;  /* from the option, or NULL */
    bool holds_atlas;
    LIST(Armature) armatures;
} Skeleton;

/* NULL if it has none of that name, or `name` is NULL. */
static inline const ArmatureAnimation *armature_animation(const Armature *armature,
                                                          const char *name) {
    int found = name ? table_find_text(&armature->animation_names, name) : -1;
    return found < 0 ? NULL : &armature->animations.items[found];
}

/* NULL when the list has nothing there. */
static inline const Display *display_at(const Displays *displays, int index) {
    bool exists = index >= 0 && index < displays->count && displays->items[index].kind;
    return exists ? &displays->items[index] : NULL;
}

static inline bool display_is_drawn(const Display *display) {
    return display && (display->kind == DISPLAY_IMAGE || display->kind == DISPLAY_MESH);
}

#endif
