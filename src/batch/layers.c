#include "batch/layers.h"

#include "options/values.h"

#include <stdlib.h>
#include <string.h>

/* The position of the use in `settings` that `use` would replace, or -1. */
static int find_rival(const Settings *settings, OptionUse use) {
    for (int i = 0; i < settings->given.count; i++)
        if (settings_replaces(use, settings->given.items[i])) return i;
    return -1;
}

static bool has_use(const Settings *settings, OptionUse use) {
    for (int i = 0; i < settings->given.count; i++) {
        OptionUse own = settings->given.items[i];
        if (own.spec == use.spec && value_same_scope(own.animation, use.animation) &&
            !strcmp(own.value, use.value))
            return true;
    }
    return false;
}

static bool is_limit(const OptionSpec *spec) {
    return (spec->section == SECTION_BUDGET && spec->type == VALUE_INTEGER && !spec->choices) ||
           spec == option_named("colors");
}

static bool is_tighter(OptionUse use, OptionUse other) {
    long difference = strtol(use.value, NULL, 10) - strtol(other.value, NULL, 10);
    return use.spec == option_named("characters") ? difference > 0 : difference < 0;
}

/* Adds a group's options to those of the groups before it. Returns one that cannot be reconciled
 * and that `own` does not settle, or NULL. */
static const OptionSpec *merge(Arena *arena, Settings *merged, const Settings *group,
                               const Settings *own, Report *report) {
    Settings taken = settings_default();
    for (int i = 0; i < group->given.count; i++) {
        OptionUse use = group->given.items[i];
        int rival = find_rival(merged, use);
        bool differs = rival >= 0 && !has_use(merged, use) && find_rival(own, use) < 0;
        if (differs && !is_limit(use.spec) && use.spec->section < SECTION_VIEW &&
            use.spec != option_named("shared-palette"))
            return use.spec;
        if (!differs || (is_limit(use.spec) && is_tighter(use, merged->given.items[rival])))
            settings_assign(arena, &taken, use, NULL, report);
    }
    *merged = settings_layered(arena, merged, &taken, report);
    return NULL;
}

bool layers_apply(Arena *arena, const Manifest *manifest, const ManifestAsset *entry,
                  const Settings *overrides, const Place *place, Settings *settings,
                  Report *report) {
    Settings own = settings_layered(arena, &entry->settings, overrides, report),
             groups = settings_default();
    for (int i = 0; i < entry->memberships.count; i++) {
        const Group *group = &manifest->groups.items[entry->memberships.items[i].group];
        const OptionSpec *disputed = merge(arena, &groups, &group->settings, &own, report);
        if (disputed)
            return report_error(report, S2S_KIND_INPUT, place,
                                "group \"%s\" and an earlier one disagree about \"%s\", and an "
                                "asset is built only once; set it on the asset",
                                group->name, disputed->name);
    }
    *settings = settings_layered(arena, &manifest->defaults, &groups, report);
    *settings = settings_layered(arena, settings, &own, report);
    return true;
}
