/* Events, sounds, tags and variables. Deleting a definition in the editor can leave keys that use
 * it, and those change no picture, so here a reference to nothing is a warning. */
#include "base/text.h"
#include "rig/resolver.h"

#include <math.h>
#include <stdlib.h>

static bool resolve_value(const Resolver *resolver, const Variable *variable, Value *value,
                          const Place *place) {
    if (variable->type == VARIABLE_STRING || !*value->text) return true;
    if (text_to_number(value->text, strlen(value->text), &value->number)) return true;
    return report_error(resolver->report, S2S_KIND_INPUT, place,
                        "variable \"%s\" is given \"%s\", which is not a number", variable->name,
                        value->text);
}

bool resolve_variables(Resolver *resolver) {
    const RigEntity *entity = resolver->entity;
    for (int i = 0; i < entity->variables.count; i++) {
        RigVariable *variable = &entity->variables.items[i];
        Place place = {.file = resolver->rig->path, .line = variable->line, .entity = entity->name};
        if (!resolve_value(resolver, &variable->defined, &variable->defined.initial, &place))
            return false;
        *table_pair_slot(&resolver->variables, variable->shape, variable->id) = i;
    }
    return true;
}

static int compare_cues(const void *left, const void *right) {
    const RigCue *a = left, *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->order - b->order;
}

static void resolve_cues(const Resolver *resolver) {
    RigAnimation *animation = resolver->animation;
    for (int i = 0; i < animation->cues.count; i++) {
        RigCue *cue = &animation->cues.items[i];
        cue->order = i;
        int file = resolve_file(resolver, cue->file_id);
        if (file >= 0) cue->trigger.name = resolver->rig->files.items[file].listed.name;
        if (file != RIG_DANGLING) continue;
        Place place = resolver_place(resolver, cue->line, NULL);
        report_warning(resolver->report, &place,
                       "sound \"%s\" plays file %d of folder %d, which the project does not list",
                       cue->trigger.name, cue->file_id.file, cue->file_id.folder);
    }
    if (animation->cues.count)
        qsort(animation->cues.items, animation->cues.count, sizeof(RigCue), compare_cues);
}

/* A key that is out of order takes effect when the one before it does. */
static void order_keys(RigMetaLine *line) {
    for (int i = 1; i < line->keys.count; i++)
        line->keys.items[i].time = fmax(line->keys.items[i].time, line->keys.items[i - 1].time);
}

static void resolve_tags(const Resolver *resolver, RigMetaKey *key) {
    int kept = 0;
    for (int i = 0; i < key->tags.count; i++) {
        int tag = key->tags.items[i];
        Place place = resolver_place(resolver, key->line, NULL);
        if (tag >= 0 && tag < resolver->rig->tags.count)
            key->tags.items[kept++] = tag;
        else
            report_warning(resolver->report, &place,
                           "tag %d is not in the tag list; it is left out", tag);
    }
    key->tags.count = kept;
}

static bool resolve_variable_line(const Resolver *resolver, RigMetaLine *line) {
    int id = line->variable;
    int shape = line->owner ? resolve_shape(resolver, line->owner, line->shape) : RIG_NONE;
    bool orphan = line->owner && shape == RIG_NONE;
    line->variable = orphan ? RIG_NONE : table_find_pair(&resolver->variables, shape, id);
    Place place = resolver_place(resolver, line->line, NULL);
    if (line->variable < 0) {
        report_warning(resolver->report, &place,
                       "variable %d has no definition; its keys are left out", id);
        line->keys.count = 0;
    }
    order_keys(line);
    for (int i = 0; i < line->keys.count; i++) {
        place.line = line->keys.items[i].line;
        if (!resolve_value(resolver, &resolver->entity->variables.items[line->variable].defined,
                           &line->keys.items[i].value, &place))
            return false;
    }
    return true;
}

bool resolve_meta(Resolver *resolver) {
    RigAnimation *animation = resolver->animation;
    resolve_cues(resolver);
    for (int i = 0; i < animation->tag_lines.count; i++) {
        RigMetaLine *line = &animation->tag_lines.items[i];
        order_keys(line);
        for (int k = 0; k < line->keys.count; k++) resolve_tags(resolver, &line->keys.items[k]);
    }
    for (int i = 0; i < animation->variable_lines.count; i++)
        if (!resolve_variable_line(resolver, &animation->variable_lines.items[i])) return false;
    return true;
}
