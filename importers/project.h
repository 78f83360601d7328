/* Opening a project. The content decides among SCML, SCON and DragonBones, never the extension. */
#ifndef IMPORTERS_PROJECT_H
#define IMPORTERS_PROJECT_H

#include "base/bytes.h"
#include "base/report.h"
#include "options/options.h"
#include "sample/project.h"

/* Whether this is meant to be a project, sound or damaged. It does not parse the file. */
bool project_recognise(Bytes contents);

/* Reads and checks a project, or returns NULL with an error. No image is opened until one is
 * wanted, so a project with missing images loads. Safe on several threads at once. */
const Project *project_load(Arena *arena, const char *path, const Options *options, Report *report);
/* The same for a file that has been read already. `path` places the images and the messages. */
const Project *project_parse(Arena *arena, const char *path, Bytes contents, const Options *options,
                             Report *report);

#endif
