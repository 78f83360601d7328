#include "scene/survey.h"

#include "scene/builder.h"

typedef struct {
    Arena *arena;
    const Rig *rig;
    Report *report;
    Images *images;
    Outlines outlines;
    bool *drawn; /* for each file */
    Table indexes[ROSTER_COUNT];
} Surveyor;

static void enrol(Surveyor *surveyor, EntitySurvey *survey, Roster roster, const char *name) {
    table_intern(&surveyor->indexes[roster], &survey->rosters[roster], name);
}

static int count_limbs(const Surveyor *surveyor, const RigAnimation *animation) {
    int most = 0;
    for (int k = 0; k < animation->mainline.count; k++) {
        const RigRefs *objects = &animation->mainline.items[k].objects;
        int count = 0;
        for (int i = 0; i < objects->count; i++) {
            const RigRef *ref = &objects->items[i];
            int file = animation->timelines.items[ref->timeline].keys.items[ref->key].file;
            if (file >= 0) surveyor->drawn[file] = true;
            count += file >= 0;
        }
        most = max_int(most, count);
    }
    return most;
}

static void survey_animation(Surveyor *surveyor, EntitySurvey *survey,
                             const RigAnimation *animation) {
    *PUSH(surveyor->arena, &survey->animations) =
        (AnimationSurvey){animation->name, animation->length, clip_of(animation).tick_count,
                          animation->looping, count_limbs(surveyor, animation)};
    for (int i = 0; i < animation->cues.count; i++) {
        const RigCue *cue = &animation->cues.items[i];
        enrol(surveyor, survey, cue->is_sound ? ROSTER_SOUNDS : ROSTER_EVENTS, cue->name);
    }
    for (int i = 0; i < animation->tag_lines.count; i++) {
        const RigMetaLine *line = &animation->tag_lines.items[i];
        for (int k = 0; k < line->keys.count; k++)
            for (int t = 0; t < line->keys.items[k].tags.count; t++)
                enrol(surveyor, survey, ROSTER_TAGS,
                      surveyor->rig->tags.items[line->keys.items[k].tags.items[t]]);
    }
}

static bool survey_entity(Surveyor *surveyor, EntitySurvey *survey, const Options *options) {
    static const PartKind kinds[] = {PART_SPRITE, PART_BONE, PART_BOX, PART_POINT, PART_ENTITY};
    Arena *arena = surveyor->arena;
    const RigEntity *entity = survey->entity;
    const Selection *selection =
        selection_create_plain(arena, surveyor->rig, entity, surveyor->report);
    if (!selection) return false;
    for (int i = 0; i < ROSTER_COUNT; i++) surveyor->indexes[i] = (Table){.arena = arena};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        survey->rosters[ROSTER_LIMBS + i] = cast_names(arena, &selection->cast, KIND_BIT(kinds[i]));
    for (int i = 0; i < entity->maps.count; i++)
        *PUSH(arena, &survey->rosters[ROSTER_MAPS]) = entity->maps.items[i].name;
    for (int i = 0; i < entity->animations.count; i++)
        survey_animation(surveyor, survey, &entity->animations.items[i]);
    Builder builder = {arena,
                       arena,
                       surveyor->rig,
                       options,
                       surveyor->report,
                       selection,
                       sampler_create(arena, selection),
                       surveyor->images,
                       .outlines = &surveyor->outlines};
    const bool *unreadable;
    survey->size = measure_size(&builder, &unreadable);
    survey->has_size = !unreadable && survey->size.height > 0;
    return true;
}

bool survey_project(Arena *arena, const Rig *rig, const Options *options, Survey *survey,
                    Report *report) {
    *survey = (Survey){0};
    const RigEntity *only = options->entity ? select_entity(arena, rig, options, report) : NULL;
    if (options->entity && !only) return false;
    Surveyor surveyor = {arena, rig, report, images_create(arena, rig, (Footsteps){0}, report),
                         .drawn = NEW_ARRAY(arena, bool, rig->files.count)};
    if (!surveyor.images) return false;
    for (int i = 0; i < rig->entities.count; i++) {
        if (only && only != &rig->entities.items[i]) continue;
        EntitySurvey *entity = PUSH(arena, &survey->entities);
        entity->entity = &rig->entities.items[i];
        if (!survey_entity(&surveyor, entity, options)) return false;
    }
    for (int i = 0; i < rig->files.count; i++) {
        if (!rig->files.items[i].is_image) continue;
        ImageSurvey *image = PUSH(arena, &survey->images);
        *image = (ImageSurvey){rig->files.items[i].name, .drawn = surveyor.drawn[i]};
        image->fault = images_probe(surveyor.images, i, &image->width, &image->height);
    }
    return true;
}
