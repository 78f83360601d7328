/* `--aim`: which limbs, boxes and points hang from each bone that the game may turn. */
#include "scene/builder.h"

#include <string.h>

static void note_shown(const Builder *builder, const Clip *clip, int tick, bool are_objects,
                       bool value, bool *flags) {
    builder_sample(builder, clip, clip_time(clip, tick));
    for (int i = 0; i < builder->sampler->count; i++) {
        const Placed *placed = &builder->sampler->placed[i];
        if (!placed->hidden && placed->is_object == are_objects) flags[placed->member] = value;
    }
}

/* A parent may change from key to key, and every format already knows what hiding a bone takes with
 * it. So what hangs from a bone is what would vanish with it. */
void find_hanging(const Builder *builder, const Clip *clip, int tick, int bone, bool are_objects,
                  bool *hanging) {
    int members = builder->selection->cast->members.count;
    Clip without = *clip;
    without.hidden = memset(builder->hidden_for_aim, 0, (size_t)members * sizeof(bool));
    without.hidden[bone] = true;
    memset(hanging, 0, (size_t)members * sizeof(bool));
    note_shown(builder, clip, tick, are_objects, true, hanging);
    note_shown(builder, &without, tick, are_objects, false, hanging);
}

/* A flag for each member that hangs from the bone on any tick. */
static bool *ever_hanging(const Builder *builder, int bone, bool are_objects) {
    const Selection *selection = builder->selection;
    int members = selection->cast->members.count;
    bool *ever = NEW_ARRAY(builder->scratch, bool, members);
    bool *now = NEW_ARRAY(builder->scratch, bool, members);
    for (int i = 0; i < selection->chosen.count; i++) {
        for (int tick = 0; tick < selection->chosen.items[i]->tick_count; tick++) {
            find_hanging(builder, selection->chosen.items[i], tick, bone, are_objects, now);
            for (int member = 0; member < members; member++) ever[member] |= now[member];
        }
    }
    return ever;
}

static bool is_chosen(const Builder *builder, int member) {
    for (int i = 0; i < builder->aims.count; i++)
        if (builder->aims.items[i] == member) return true;
    return false;
}

/* The player turns by each bone in order, about pivots that no turn has moved. So a bone comes
 * before any that it hangs from, which is any that holds more of the chosen ones. */
static void put_inner_bones_first(Builder *builder) {
    int *bones = builder->aims.items, held[TRACK_MAX_AIMS];
    for (int i = 0; i < builder->aims.count; i++) {
        int bone = bones[i], count = 0, at = i;
        const bool *hanging = ever_hanging(builder, bone, false);
        for (int k = 0; k < builder->aims.count; k++) count += hanging[bones[k]];
        for (; at && held[at - 1] > count; at--) held[at] = held[at - 1], bones[at] = bones[at - 1];
        held[at] = count, bones[at] = bone;
    }
}

static bool choose_bones(Builder *builder) {
    const Names *wanted = &builder->options->aim;
    for (int i = 0; i < wanted->count; i++) {
        int bone = selection_member(builder->scratch, builder->selection, wanted->items[i],
                                    KIND_BIT(PART_BONE), "bone", builder->report);
        if (bone < 0) return false;
        if (is_chosen(builder, bone)) continue;
        if (builder->aims.count == TRACK_MAX_AIMS)
            return report_error(builder->report, S2S_KIND_LIMIT, NULL,
                                "--aim takes at most %d bones", TRACK_MAX_AIMS);
        *PUSH(builder->scratch, &builder->aims) = bone;
    }
    put_inner_bones_first(builder);
    return true;
}

static bool keep_hanging_limbs(Builder *builder, int bone) {
    const Cast *cast = builder->selection->cast;
    const bool *hanging = ever_hanging(builder, bone, true);
    bool holds_any = false;
    for (int member = 0; member < cast->members.count; member++) {
        holds_any |= hanging[member];
        if (!hanging[member] || !(cast->members.items[member].kinds & KIND_BIT(PART_SPRITE)))
            continue;
        Limb *limb = keep_limb(builder, member);
        if (!limb) return false;
        limb->is_aimed = true;
    }
    Place place = selection_place(builder->selection);
    if (!holds_any)
        report_warning(builder->report, &place,
                       "nothing hangs from bone \"%s\" in the selected animations, so --aim turns "
                       "nothing",
                       cast->members.items[bone].name);
    return true;
}

bool keep_aimed_limbs(Builder *builder) {
    const Cast *cast = builder->selection->cast;
    Vocabulary *vocabulary = &builder->scene->vocabulary;
    builder->hidden_for_aim = NEW_ARRAY(builder->scratch, bool, cast->members.count);
    if (!choose_bones(builder)) return false;
    vocabulary->aim_count = builder->aims.count;
    for (int i = 0; i < builder->aims.count; i++)
        *PUSH(builder->arena, &vocabulary->kept) = cast->members.items[builder->aims.items[i]].name;
    for (int i = 0; i < builder->aims.count; i++)
        if (!keep_hanging_limbs(builder, builder->aims.items[i])) return false;
    return true;
}
