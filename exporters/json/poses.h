/* What `sample` prints: world poses in the project's own space (y up). It needs no image. */
#ifndef EXPORTERS_JSON_POSES_H
#define EXPORTERS_JSON_POSES_H

#include "base/bytes.h"
#include "base/report.h"
#include "options/options.h"
#include "sample/project.h"

/* Appends a frame for each tick of the selected animations, or one at `*time_ms` if that is not
 * NULL. Obeys `entity`, `animations`, `maps`, `angles`, `hide`, `loop`, `once` and `pop`. */
bool poses_json(Buffer *out, const Project *project, const Options *options, const double *time_ms,
                Report *report);

#endif
