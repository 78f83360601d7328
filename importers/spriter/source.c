/* A Rig as a Project. */
#include "importers/spriter/reader.h"
#include "rig/sampler.h"

static const PoseSource spriter_poses = {rig_list_cast,    rig_create_sampler, rig_sample_pose,
                                         rig_sample_state, rig_list_triggers,  rig_warn_of_spin};

static void list_files(Arena *arena, const RigAnimation *model, Animation *animation) {
    for (int k = 0; k < model->mainline.count; k++) {
        const RigMainKey *key = &model->mainline.items[k];
        if (key->time <= model->length) animation->last_key_time = key->time;
        int before = animation->files.count;
        for (int i = 0; i < key->objects.count; i++) {
            const RigRef *ref = &key->objects.items[i];
            int file = model->timelines.items[ref->timeline].keys.items[ref->key].file;
            if (file >= 0) *PUSH(arena, &animation->files) = file;
        }
        animation->most_limbs = max_int(animation->most_limbs, animation->files.count - before);
    }
}

static Animation animation_of(Arena *arena, const RigAnimation *model) {
    Animation animation = {model->name,
                           model->line,
                           model->length,
                           .looping = model->looping,
                           .most_values = model->most_parts + model->variable_lines.count,
                           .model = model};
    list_files(arena, model, &animation);
    for (int i = 0; i < model->cues.count; i++)
        *PUSH(arena, &animation.triggers) = &model->cues.items[i].trigger;
    for (int i = 0; i < model->variable_lines.count; i++)
        if (model->variable_lines.items[i].keys.count)
            *PUSH(arena, &animation.variables) = model->variable_lines.items[i].variable;
    for (int i = 0; i < model->tag_lines.count; i++) {
        int most = 1;
        for (int k = 0; k < model->tag_lines.items[i].keys.count; k++) {
            const RigMetaKey *key = &model->tag_lines.items[i].keys.items[k];
            for (int t = 0; t < key->tags.count; t++)
                *PUSH(arena, &animation.tags) = key->tags.items[t];
            most = max_int(most, key->tags.count);
        }
        animation.most_values += most;
    }
    return animation;
}

static Entity entity_of(Arena *arena, const RigEntity *model) {
    Entity entity = {model->name, model->line, .swaps = NEW_ARRAY(arena, Swaps, model->maps.count)};
    for (int i = 0; i < model->variables.count; i++)
        *PUSH(arena, &entity.variables) = model->variables.items[i].defined;
    for (int i = 0; i < model->maps.count; i++) {
        const RigMap *map = &model->maps.items[i];
        *PUSH(arena, &entity.maps) = map->name;
        for (int k = 0; k < map->swaps.count; k++)
            if (map->swaps.items[k].swap.from >= 0)
                *PUSH(arena, &entity.swaps[i]) = map->swaps.items[k].swap;
    }
    for (int i = 0; i < model->animations.count; i++)
        *PUSH(arena, &entity.animations) = animation_of(arena, &model->animations.items[i]);
    return entity;
}

const Project *spriter_project(Arena *arena, const Rig *rig) {
    Project *project = NEW(arena, Project);
    *project = (Project){rig->path,
                         "Spriter",
                         rig->format,
                         rig->generator,
                         rig->pixel_art,
                         rig->atlases,
                         rig->tags,
                         .poses = &spriter_poses,
                         .images = &spriter_images,
                         .model = rig};
    for (int i = 0; i < rig->files.count; i++)
        *PUSH(arena, &project->files) = rig->files.items[i].listed;
    for (int i = 0; i < rig->entities.count; i++)
        *PUSH(arena, &project->entities) = entity_of(arena, &rig->entities.items[i]);
    return project;
}
