/* The options that say what to play and how, with every name looked up in the Project. */
#ifndef SAMPLE_SELECTION_H
#define SAMPLE_SELECTION_H

#include "base/table.h"
#include "hardware/ds.h"
#include "options/options.h"
#include "sample/project.h"

enum {
    SELECTION_MAX_TICKS = 100000,
    SELECTION_MAX_VERTEX_TICKS = 20000000,
    SELECTION_MAX_PART_TICKS = 2000000 /* bones, objects, tags and variables, over every tick */
};

typedef enum { PART_SPRITE, PART_BONE, PART_BOX, PART_POINT, PART_ENTITY, PART_OTHER } PartKind;

#define KIND_BIT(kind) (1U << (kind))

typedef struct {
    const char *name;
    unsigned kinds; /* KIND_BIT of each kind that it is in some animation */
} Member;

/* All that an entity's animations can hold, each with one id, which is its position. Parts of one
 * name are one member, unless one pose holds a bone and an object of that name; `names` then gives
 * the object. What lies in a sub-entity is named "holder/name". */
typedef struct {
    LIST(Member) members;
    Table names;
} Cast;

/* Values for one animation, or for all. */
typedef struct {
    Positions members;
    bool own; /* given for this animation by name */
} MemberChoice;

typedef enum { ANGLES_DEFAULT, ANGLES_SHORTEST, ANGLES_SPIN } Angles;

/* An animation, as it is to be played. */
typedef struct {
    const Animation *animation;
    Ending ending;
    int steps;      /* its length in ticks */
    int tick_count; /* one more than that, unless it loops */
    Angles angles;
    bool mirror, free_x, free_y;
    int fps;
    float weight; /* `--weight`, or 0 */
    bool *hidden; /* for each member, or NULL for none */
    MemberChoice sticky, root;
} Clip;

typedef struct {
    const Project *project;
    const Entity *entity;
    const Cast *cast;
    Clip *clips; /* one for each of the entity's animations */
    LIST(const Clip *) chosen;
    int *shown; /* for each file, what `--map` shows in its place; NULL when nothing changes */
    Positions worn, switched; /* in Entity.maps: those of `--map` in order, and those of `--skin` */
} Selection;

/* The entity that `--entity` names, or the usual one; NULL with an error. */
const Entity *select_entity(Arena *arena, const Project *project, const Options *options,
                            Report *report);
/* Returns NULL with an error. */
Selection *selection_create(Arena *arena, const Project *project, const Options *options,
                            Report *report);
/* An entity as the file has it, with nothing chosen and no maps. Returns NULL with an error. */
Selection *selection_create_plain(Arena *arena, const Project *project, const Entity *entity,
                                  Report *report);
/* Chooses the animations of a plain selection, and gives each its options. */
bool selection_configure(Arena *arena, Selection *selection, const Options *options,
                         Report *report);
/* Whether the chosen animations are within the limits on ticks. */
bool selection_check_size(const Selection *selection, Report *report);

/* Sets `shown[file]` for each file that these maps have a rule for. Later ones win. */
bool selection_apply_maps(Arena *arena, const Selection *selection, const Names *maps, int *shown,
                          Report *report);
bool selection_uses_map(const Selection *selection, int map);
/* The member of one of these kinds that the user named, or -1 with an error that lists them. */
int selection_member(Arena *arena, const Selection *selection, const char *name, unsigned kinds,
                     const char *noun, Report *report);

/* The names of the members of any of these kinds. */
Names cast_names(Arena *arena, const Cast *cast, unsigned kinds);

/* Times closer than this are one moment: the times of ticks and of sub-entities are rounded. */
static const double same_moment_ms = 1e-6;

/* An animation as the file has it. */
Clip clip_of(const Animation *animation);
/* The first tick that shows `time` or later; the last tick for a time beyond them all. */
int clip_tick_at(const Clip *clip, double time);

/* What is shown for a key's file: another, or -1. */
static inline int selection_shown(const Selection *selection, int file) {
    return file >= 0 && selection->shown ? selection->shown[file] : file;
}

static inline double clip_time(const Clip *clip, int tick) {
    return tick * clip->animation->length / clip->steps;
}

static inline Place selection_place(const Selection *selection) {
    return (Place){.file = selection->project->path, .entity = selection->entity->name};
}

static inline Place clip_place(const Selection *selection, const Clip *clip, int line,
                               const char *detail) {
    return (Place){selection->project->path, line, selection->entity->name, clip->animation->name,
                   detail};
}

#endif
