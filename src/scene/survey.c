#include "scene/survey.h"

#include "scene/builder.h"

typedef struct {
    Builder builder;
    bool *drawn; /* for each file */
    Table indexes[ROSTER_COUNT];
} Surveyor;

static void add_name(Surveyor *surveyor, EntitySurvey *survey, Roster roster, const char *name) {
    table_intern(&surveyor->indexes[roster], &survey->rosters[roster], name);
}

static void survey_animation(Surveyor *surveyor, EntitySurvey *survey, const Animation *animation) {
    for (int i = 0; i < animation->files.count; i++)
        surveyor->drawn[animation->files.items[i]] = true;
    for (int i = 0; i < animation->triggers.count; i++) {
        const Trigger *trigger = animation->triggers.items[i];
        add_name(surveyor, survey, trigger->is_sound ? ROSTER_SOUNDS : ROSTER_EVENTS,
                 trigger->name);
    }
    for (int i = 0; i < animation->tags.count; i++)
        add_name(surveyor, survey, ROSTER_TAGS,
                 surveyor->builder.project->tags.items[animation->tags.items[i]]);
}

static bool survey_entity(Surveyor *surveyor, EntitySurvey *survey) {
    static const PartKind kinds[] = {PART_SPRITE, PART_BONE, PART_BOX, PART_POINT, PART_ENTITY};
    Builder *builder = &surveyor->builder;
    Arena *arena = builder->arena;
    const Entity *entity = survey->entity;
    const Selection *selection = builder->selection =
        selection_create_plain(arena, builder->project, entity, builder->report);
    if (!selection) return false;
    for (int i = 0; i < ROSTER_COUNT; i++) surveyor->indexes[i] = (Table){.arena = arena};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        survey->rosters[ROSTER_LIMBS + i] = cast_names(arena, selection->cast, KIND_BIT(kinds[i]));
    survey->rosters[ROSTER_MAPS] = entity->maps;
    for (int i = 0; i < entity->animations.count; i++)
        survey_animation(surveyor, survey, &entity->animations.items[i]);
    builder->sampler = builder->project->poses->create_sampler(arena, selection);
    const bool *unreadable;
    survey->size = measure_size(builder, &unreadable);
    survey->has_size = !unreadable && survey->size.height > 0;
    return true;
}

bool survey_project(Arena *arena, const Project *project, const Options *options, Survey *survey,
                    Report *report) {
    *survey = (Survey){0};
    const Entity *only = options->entity ? select_entity(arena, project, options, report) : NULL;
    if (options->entity && !only) return false;
    Images *images = images_create(arena, project, (Dependencies){0}, report);
    Surveyor surveyor = {{arena, arena, project, options, report, .images = images,
                          .outlines = NEW(arena, Outlines)},
                         .drawn = NEW_ARRAY(arena, bool, project->files.count)};
    if (!images) return false;
    for (int i = 0; i < project->entities.count; i++) {
        if (only && only != &project->entities.items[i]) continue;
        EntitySurvey *entity = PUSH(arena, &survey->entities);
        entity->entity = &project->entities.items[i];
        if (!survey_entity(&surveyor, entity)) return false;
    }
    for (int i = 0; i < project->files.count; i++) {
        if (!project->files.items[i].is_image || project->files.items[i].is_repeat) continue;
        ImageSurvey *image = PUSH(arena, &survey->images);
        ImageLayout layout;
        const char *fault = images_probe(images, i, &layout);
        *image = (ImageSurvey){project->files.items[i].name, layout.width, layout.height,
                               layout.is_blank ? "its atlas lacks it, so nothing is drawn" : fault,
                               surveyor.drawn[i]};
    }
    return true;
}
