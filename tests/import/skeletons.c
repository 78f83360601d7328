#include "skeletons.h"

static const Selection *selection;
static Sampler *sampler;

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

static const char *after_comma(const char *text) {
    return text ? TEXT(",%s", text) : "";
}

const char *armature_text(ArmatureText parts) {
    return TEXT("{'name':'%s',\n'bone':[%s],\n'slot':[%s],\n"
                "'skin':[{'slot':[{'name':'limb','display':[%s]}%s]}%s],\n"
                "'animation':[{'name':'go','duration':10%s}%s]%s}",
                or_else(parts.name, "hero"), or_else(parts.bones, "{'name':'root'}"),
                or_else(parts.slots, "{'name':'limb','parent':'root'}"),
                or_else(parts.displays, "{'name':'red'}"), after_comma(parts.skin),
                after_comma(parts.skins), after_comma(parts.keys), after_comma(parts.animations),
                after_comma(parts.members));
}

const char *double_quoted(const char *json) {
    return strchr(json, '\'') ? replaced(json, "'", "\"") : json;
}

const char *skeleton_text(const char *armatures) {
    return double_quoted(TEXT("{'version':'5.5','frameRate':10,'armature':[%s]}", armatures));
}

const char *every_armature_feature(void) {
    return read_fixture("fuzz/seeds/dragonbones/everything.json");
}

const Sampler *posed(const char *skeleton, double time) {
    const Project *project = try_load(bytes_of(skeleton));
    selection = project ? selection_create(arena, project, &options, report) : NULL;
    if (!selection) {
        fail_msg("%s", messages());
        return NULL;
    }
    sampler = project->poses->create_sampler(arena, selection);
    project->poses->sample_pose(sampler, selection->chosen.items[0], time);
    return sampler;
}

static const char *name_of(const Placed *placed) {
    return selection->cast->members.items[placed->member].name;
}

static const Placed *find(const char *name, bool is_object) {
    for (const Placed *placed = sampler->placed; placed < sampler->placed + sampler->count;
         placed++)
        if (placed->is_object == is_object && !strcmp(name_of(placed), name)) return placed;
    fail_msg("the pose has no \"%s\"", name);
    return sampler->placed;
}

const Placed *posed_bone(const char *name) {
    return find(name, false);
}

const Placed *posed_slot(const char *name) {
    return find(name, true);
}

const char *posed_images(void) {
    Buffer out = {.arena = arena};
    for (int i = 0; i < sampler->count; i++) {
        int file = selection_shown(selection, sampler->placed[i].file);
        if (file >= 0)
            buffer_printf(&out, "%s=%s ", name_of(&sampler->placed[i]),
                          selection->project->files.items[file].name);
    }
    return buffer_text(&out);
}

void assert_at(Vector point, double x, double y) {
    if (!(fabs(point.x - x) + fabs(point.y + y) < 1e-3))
        fail_msg("(%g, %g) is not (%g, %g)", point.x, -point.y, x, y);
}
