/* What `info PROJECT` prints: the names and sizes that a user needs to choose flags. */
#ifndef EXPORTERS_JSON_PROJECT_INFO_H
#define EXPORTERS_JSON_PROJECT_INFO_H

#include "base/bytes.h"
#include "base/report.h"
#include "options/options.h"
#include "sample/project.h"

/* Each appends to `out`: every entity, or the one that `options` names. A missing image is listed,
 * and is no error. */
bool project_info_text(Buffer *out, const Project *project, const Options *options, Report *report);
bool project_info_json(Buffer *out, const Project *project, const Options *options, Report *report);

#endif
