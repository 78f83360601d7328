/* The objects behind the public API. Each lives in an arena of its own, and goes with it. */
#ifndef API_OBJECTS_H
#define API_OBJECTS_H

#include "importers/project.h"
#include "options/settings.h"

#include <scml2spr/scml2spr.h>
#include <stdatomic.h>

struct s2s_options {
    Arena *arena;
    Settings settings;
    atomic_bool cancelled;
    Progress listener; /* of which each call takes a copy */
};

struct s2s_project {
    Arena *arena;
    const Project *contents;
    Settings settings;
    atomic_int *users; /* its caller, and each sprite that points into the rig */
};

/* A copy in `arena` of the options, or the defaults for NULL. Fails if they contradict. */
bool api_settings(Arena *arena, const s2s_options *options, Settings *settings, Report *report);

/* Runs `make` in a new arena, under a guard. The arena is freed if that returns NULL. */
void *api_create(void *(*make)(Arena *arena, const void *request, Report *report),
                 const void *request, Report *report);
/* The same for long work, which `options` can cancel unless they are NULL. */
void *api_create_cancellably(void *(*make)(Arena *arena, const void *request, Report *report),
                             const void *request, const s2s_options *options, Report *report);

const s2s_project *api_hold_project(const s2s_project *project);
void api_release_project(const s2s_project *project);

#endif
