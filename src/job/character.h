/* One character on its way from a Project to files. The program, `build` and the library share
 * this. */
#ifndef JOB_CHARACTER_H
#define JOB_CHARACTER_H

#include "convert/convert.h"
#include "importers/project.h"
#include "job/outputs.h"
#include "options/settings.h"
#include "playback/scorecard.h"

typedef struct {
    Options options; /* with `--palette` loaded */
    const Project *project;
    const Scene *scene;
    Names inputs;               /* every file that was read */
    Conversion conversion;      /* all zero until `character_convert` */
    const Scorecard *scorecard; /* of the conversion, with `--score`; otherwise NULL */
} Character;

/* Poses the rig and reads its images. The rig and the options' strings must outlive the result. */
bool character_prepare(Arena *arena, const Project *project, const Options *options,
                       Character *character, Report *report);
/* If the default scale is refused and a tick is larger than the screen, this poses the rig again so
 * that every tick fits, which replaces `scene`. */
bool character_convert(Arena *arena, Character *character, Report *report);

/* The inputs, and the images that the project lists but these options do not draw. */
Names character_art(Arena *arena, const Character *character);

/* The paths that are set, the main one first. */
Names character_output_paths(Arena *arena, const OutputPaths *paths);
/* Makes the contents of the .spr and its companions. `paths->main` must be set. */
bool character_outputs(Arena *arena, const Character *character, const OutputPaths *paths,
                       Outputs *outputs, Report *report);

#endif
