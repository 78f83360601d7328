/* What a project holds, by name: the facts behind `info PROJECT`. */
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "sample/selection.h"
#include "scene/build.h"

typedef enum {
    ROSTER_MAPS,
    ROSTER_LIMBS,
    ROSTER_BONES,
    ROSTER_BOXES,
    ROSTER_POINTS,
    ROSTER_SUB_ENTITIES,
    ROSTER_EVENTS,
    ROSTER_SOUNDS,
    ROSTER_TAGS,
    ROSTER_COUNT
} Roster;

typedef struct {
    const Entity *entity;
    bool has_size; /* not when its first pose's images cannot be read, or it shows nothing */
    SceneSize size;
    Names rosters[ROSTER_COUNT];
} EntitySurvey;

typedef struct {
    const char *name;
    int width, height;
    const char *fault; /* why it cannot be read, or NULL */
    bool drawn;        /* by some key of a surveyed entity, with no map applied */
} ImageSurvey;

typedef struct {
    LIST(EntitySurvey) entities;
    LIST(ImageSurvey) images;
} Survey;

/* Every entity, or the one that `options` names. */
bool survey_project(Arena *arena, const Project *project, const Options *options, Survey *survey,
                    Report *report);

#endif
