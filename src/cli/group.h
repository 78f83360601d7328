/* A manifest given to a command that shows one of its groups. */
#ifndef CLI_GROUP_H
#define CLI_GROUP_H

#include "batch/build.h"
#include "cli/source.h"
#include "playback/ensemble.h"

typedef struct {
    Batch batch;
    const Group *group;
    const AssetResult *results; /* for each of the batch's assets */
    Lineup lineup;
    Ensemble *ensemble;
    Names inputs; /* the manifest and the members' files */
} ShownGroup;

/* Brings the manifest's outputs up to date, as `build` would, and loads the group that `--group`
 * names. */
bool group_show(Invocation *call, const Source *manifest, ShownGroup *shown);

/* Fails if an option was given that only a manifest can obey. */
bool group_refuse_options(Invocation *call, const Source *source);

#endif
