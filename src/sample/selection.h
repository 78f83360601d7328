/* The options that say what to play and how, with every name looked up in the Rig. */
#ifndef SAMPLE_SELECTION_H
#define SAMPLE_SELECTION_H

#include "format/tracks.h"
#include "hardware/ds.h"
#include "options/options.h"
#include "sample/cast.h"

enum {
    SELECTION_MAX_TICKS = 100000,
    SELECTION_MAX_PART_TICKS = 2000000 /* bones, objects, tags and variables, over every tick */
};

typedef LIST(int) Members;

/* Values for one animation, or for all. */
typedef struct {
    Members members;
    bool own; /* given for this animation by name */
} MemberChoice;

typedef enum { ANGLES_DEFAULT, ANGLES_SHORTEST, ANGLES_SPIN } Angles;

/* An animation, as it is to be played. */
typedef struct {
    const RigAnimation *animation;
    Ending ending;
    int steps;      /* its length in ticks */
    int tick_count; /* one more than that, unless it loops */
    Angles angles;
    bool mirror, free_x, free_y;
    int fps;
    bool *hidden; /* for each member, or NULL for none */
    MemberChoice sticky, root;
} Clip;

typedef struct {
    const Rig *rig;
    const RigEntity *entity;
    Cast cast;
    Clip *clips; /* one for each of the entity's animations */
    LIST(const Clip *) chosen;
    int *shown; /* for each file, what `--map` shows in its place; NULL when there are no maps */
} Selection;

/* The entity that `--entity` names, or the first; NULL with an error. */
const RigEntity *select_entity(Arena *arena, const Rig *rig, const Options *options,
                               Report *report);
/* Returns NULL with an error. */
Selection *selection_create(Arena *arena, const Rig *rig, const Options *options, Report *report);
/* An entity as the file has it, with nothing chosen and no maps. Returns NULL with an error. */
Selection *selection_create_plain(Arena *arena, const Rig *rig, const RigEntity *entity,
                                  Report *report);
/* Chooses the animations of a plain selection, and gives each its options. */
bool selection_configure(Arena *arena, Selection *selection, const Options *options,
                         Report *report);
/* Whether the chosen animations are within the limits on ticks. */
bool selection_check_size(const Selection *selection, Report *report);

/* Sets `shown[file]` for each file that these maps have a rule for. Later ones win. */
bool selection_apply_maps(Arena *arena, const Selection *selection, const Names *maps, int *shown,
                          Report *report);
/* The member of one of these kinds that the user named, or -1 with an error that lists them. */
int selection_member(Arena *arena, const Selection *selection, const char *name, unsigned kinds,
                     const char *noun, Report *report);

/* An animation as the file has it. */
Clip clip_of(const RigAnimation *animation);

/* What is shown for a key's file: another, or RIG_NONE. */
static inline int selection_shown(const Selection *selection, int file) {
    return file >= 0 && selection->shown ? selection->shown[file] : file;
}

static inline double clip_time(const Clip *clip, int tick) {
    return tick * clip->animation->length / clip->steps;
}

static inline Place selection_place(const Selection *selection) {
    return (Place){.file = selection->rig->path, .entity = selection->entity->name};
}

#endif
