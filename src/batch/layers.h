/* The options that an asset gets from the groups that it is in. */
#ifndef BATCH_LAYERS_H
#define BATCH_LAYERS_H

#include "importers/manifest/manifest.h"

/* Defaults, groups, the asset and then `overrides`. An asset is built once, so where its groups
 * give different limits it keeps the tightest, and any other disagreement is an error. */
bool layers_apply(Arena *arena, const Manifest *manifest, const ManifestAsset *entry,
                  const Settings *overrides, const Place *place, Settings *settings,
                  Report *report);

#endif
