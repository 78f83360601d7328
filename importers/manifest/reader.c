#include "importers/manifest/reader.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/system.h"
#include "base/text.h"
#include "options/values.h"

enum { NUMBER_PLACES = 9 };

static Names names_of(Arena *arena, const char *const *keys) {
    Names names = {0};
    for (; *keys; keys++) *PUSH(arena, &names) = *keys;
    return names;
}

bool expect_object(Reader *reader, const cJSON *item, const char *what) {
    if (!cJSON_IsObject(item)) return complain(reader, "%s must be an object", what);
    for (const cJSON *child = item->child; child; child = child->next)
        if (item_of(item, child->string) != child)
            complain(reader, "\"%s\" is given twice", child->string);
    return true;
}

static void complain_of_key(Reader *reader, const char *key, const Names *known) {
    const char *nearest = names_nearest(known, key);
    if (option_named(key))
        complain(reader, "\"%s\" cannot be set here", key);
    else if (nearest)
        complain(reader, "unknown key \"%s\"; did you mean \"%s\"?", key, nearest);
    else
        complain(reader, "unknown key \"%s\"; choose from %s", key,
                 names_quoted(reader->arena, known));
}

const char *read_text(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = item_of(object, key);
    if (cJSON_IsString(item) && *item->valuestring)
        return arena_strdup(reader->arena, item->valuestring);
    if (item) complain(reader, "\"%s\" must be a string that is not empty", key);
    return NULL;
}

int read_whole_number(Reader *reader, const cJSON *item, int least, int most) {
    if (cJSON_IsNumber(item) && item->valuedouble == item->valueint && item->valueint >= least &&
        item->valueint <= most)
        return item->valueint;
    complain(reader, "\"%s\" takes a whole number from %d to %d", item->string, least, most);
    return least;
}

void expect_keys(Reader *reader, const cJSON *object, const char *const *keys) {
    Names known = names_of(reader->arena, keys);
    for (const cJSON *item = object->child; item; item = item->next)
        if (names_find(&known, item->string) < 0) complain_of_key(reader, item->string, &known);
}

/* A value as it would be typed on the command line, or NULL. */
static const char *text_of(Arena *arena, const OptionSpec *spec, const cJSON *value) {
    if (cJSON_IsString(value)) return value->valuestring;
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble) && spec->type != VALUE_PATH)
        return arena_strdup(arena, text_from_number(value->valuedouble, NUMBER_PLACES).text);
    if (cJSON_IsBool(value) && !spec->value_name) return cJSON_IsTrue(value) ? "true" : "false";
    if (cJSON_IsBool(value) && spec == option_named("blend"))
        return cJSON_IsTrue(value) ? "on" : "off";
    return NULL;
}

static void set_value(Reader *reader, Settings *settings, OptionUse use, const cJSON *value) {
    use.value = text_of(reader->arena, use.spec, value);
    if (!use.value) {
        complain(reader, "\"%s\" takes %s", use.spec->name,
                 value_description(reader->arena, use.spec));
        return;
    }
    if (use.spec->type == VALUE_PATH && use.spec->section != SECTION_OUTPUT && *use.value)
        use.value = path_join(reader->arena, reader->folder, system_path(reader->arena, use.value));
    if (use.animation)
        reader->sound &=
            settings_assign(reader->arena, settings, use, &reader->place, reader->report);
    else
        reader->sound &= settings_set(reader->arena, settings, use.spec, use.value, &reader->place,
                                      reader->report);
}

static void set_values(Reader *reader, Settings *settings, OptionUse use, const cJSON *value) {
    if (cJSON_IsArray(value) && (option_repeats(use.spec) || option_is_scoped(use.spec)))
        for (const cJSON *item = value->child; item; item = item->next)
            set_value(reader, settings, use, item);
    else
        set_value(reader, settings, use, value);
}

static bool suits_one_animation(const OptionSpec *spec) {
    return spec && (option_is_scoped(spec) || spec->type == VALUE_ANIMATIONS);
}

static void read_animation_option(Reader *reader, Settings *settings, const cJSON *item) {
    const OptionSpec *spec = option_named(item->string);
    const char *animation = reader->place.animation;
    if (!suits_one_animation(spec)) {
        Names known = {0};
        for (int i = 0; i < option_count; i++)
            if (suits_one_animation(&option_table[i]))
                *PUSH(reader->arena, &known) = option_table[i].name;
        complain_of_key(reader, item->string, &known);
    } else if (option_is_scoped(spec)) {
        set_values(reader, settings, (OptionUse){.spec = spec, .animation = animation}, item);
    } else if (cJSON_IsTrue(item)) {
        reader->sound &=
            settings_set(reader->arena, settings, spec, animation, &reader->place, reader->report);
    } else if (!cJSON_IsFalse(item)) {
        complain(reader, "\"%s\" takes true or false here", spec->name);
    } else if (spec == option_named("loop")) {
        reader->sound &= settings_set(reader->arena, settings, option_named("once"), animation,
                                      &reader->place, reader->report);
    }
}

static void read_animations(Reader *reader, Settings *settings, const cJSON *animations) {
    if (!expect_object(reader, animations, "\"animations\"")) return;
    for (const cJSON *animation = animations->child; animation; animation = animation->next) {
        reader->place.animation = animation->string;
        if (!expect_object(reader, animation, "its options")) continue;
        for (const cJSON *item = animation->child; item; item = item->next)
            read_animation_option(reader, settings, item);
    }
    reader->place.animation = NULL;
}

Settings read_options(Reader *reader, const cJSON *object, unsigned uses,
                      const char *const *own_keys) {
    Settings settings = settings_default();
    Names known = names_of(reader->arena, own_keys);
    int own_count = known.count;
    *PUSH(reader->arena, &known) = "animations";
    for (int i = 0; i < option_count; i++)
        if (option_table[i].uses & uses) *PUSH(reader->arena, &known) = option_table[i].name;
    for (const cJSON *item = object->child; item; item = item->next) {
        int position = names_find(&known, item->string);
        if (position < 0)
            complain_of_key(reader, item->string, &known);
        else if (position == own_count)
            read_animations(reader, &settings, item);
        else if (position > own_count)
            set_values(reader, &settings, (OptionUse){.spec = option_named(item->string)}, item);
    }
    return settings;
}
