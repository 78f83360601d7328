#include "options/values.h"

#include "base/paths.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT_PLACES = 4 };
static const double furthest_anchor = 1e6;

static Names split(Arena *arena, const char *text, const char *separator) {
    Names parts = {0};
    for (;;) {
        size_t length = strcspn(text, separator);
        *PUSH(arena, &parts) = arena_strndup(arena, text, length);
        if (!text[length]) return parts;
        text += length + 1;
    }
}

static bool made_of(const char *text, const char *letters) {
    return *text && !text[strspn(text, letters)];
}

static bool read_real(const char *text, double least, double most, double *value) {
    double number = 0;
    if (!text_to_number(text, strlen(text), &number) || number < least || number > most)
        return false;
    *value = number;
    return true;
}

static int find_choice(Arena *arena, const char *choices, const char *text) {
    Names names = split(arena, choices, "|");
    return names_find(&names, text);
}

static bool read_integer(Arena *arena, const OptionSpec *spec, const char *text, int *value) {
    /* A choice that is a word, such as "auto", is 0. */
    if (!spec->choices && !made_of(text + (*text == '-'), "0123456789")) return false;
    long number = strtol(text, NULL, 10);
    if (spec->choices ? find_choice(arena, spec->choices, text) < 0
                      : (double)number < spec->least || (double)number > spec->most)
        return false;
    *value = (int)number;
    return true;
}

/* Flags, switches and enumerations. */
static bool store_choice(Arena *arena, const OptionSpec *spec, const char *text, void *field) {
    int position = find_choice(arena, spec->choices ? spec->choices : "false|true", text);
    if (position < 0) return false;
    if (spec->type == VALUE_ENUM)
        *(int *)field = position;
    else if (spec->type == VALUE_TRISTATE)
        *(Choice *)field = position ? CHOICE_YES : CHOICE_NO;
    else
        *(bool *)field = position;
    return true;
}

static bool store_bits(Arena *arena, const OptionSpec *spec, const char *text, unsigned *field) {
    Names words = split(arena, text, ",");
    unsigned bits = 0;
    for (int i = 0; i < words.count; i++) {
        int position = find_choice(arena, spec->choices, words.items[i]);
        if (position < 0) return false;
        bits |= 1U << position;
    }
    *field |= bits;
    return true;
}

bool value_same_scope(const char *animation, const char *other) {
    return animation && other ? !strcmp(animation, other) : animation == other;
}

static bool is_in_range(Arena *arena, const OptionSpec *spec, const char *text) {
    if (spec->type == VALUE_SCOPED_REAL)
        return read_real(text, spec->least, spec->most, &(double){0});
    return spec->most == 0 || read_integer(arena, spec, text, &(int){0});
}

static bool store_scoped(Arena *arena, OptionUse use, ScopedList *list) {
    const OptionSpec *spec = use.spec;
    bool opts_out = use.animation && option_repeats(spec) && !strcmp(use.value, "none");
    if (spec->choices && !opts_out && find_choice(arena, spec->choices, use.value) < 0)
        return false;
    if (!is_in_range(arena, spec, use.value)) return false;
    for (int i = 0; i < list->count && !option_repeats(spec); i++) {
        if (!value_same_scope(list->items[i].animation, use.animation)) continue;
        list->items[i].value = use.value;
        return true;
    }
    *PUSH(arena, list) = (Scoped){use.animation, use.value};
    return true;
}

static bool store_skin(Arena *arena, const char *text, Options *options) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) return false;
    Names maps = split(arena, equals + 1, "+");
    if (names_find(&maps, "") >= 0) return false;
    const char *name = arena_strndup(arena, text, (size_t)(equals - text));
    *PUSH(arena, &options->skins) = (SkinOption){name, maps};
    return true;
}

/* The last equals sign divides them, so a limb's name may hold one. */
static bool store_limb_weight(Arena *arena, const OptionSpec *spec, const char *text,
                              Options *options) {
    const char *equals = strrchr(text, '=');
    double weight = 0;
    if (!equals || equals == text || !read_real(equals + 1, spec->least, spec->most, &weight))
        return false;
    *PUSH(arena, &options->limb_weights) =
        (LimbWeight){arena_strndup(arena, text, (size_t)(equals - text)), weight};
    return true;
}

static bool store_anchor(Arena *arena, const char *text, Options *options) {
    int word = find_choice(arena, "feet|centre|center", text);
    if (word >= 0) {
        options->anchor = word ? ANCHOR_CENTRE : ANCHOR_FEET;
        return true;
    }
    Names parts = split(arena, text, ",");
    double x = 0, y = 0;
    if (parts.count != 2 || !read_real(parts.items[0], -furthest_anchor, furthest_anchor, &x) ||
        !read_real(parts.items[1], -furthest_anchor, furthest_anchor, &y))
        return false;
    options->anchor = ANCHOR_POINT;
    options->anchor_x = x;
    options->anchor_y = y;
    return true;
}

static bool store_pair(Arena *arena, const OptionSpec *spec, const char *text, Pair *field) {
    Names parts = split(arena, text, spec->type == VALUE_SIZE ? "xX" : ",");
    Pair pair = {.given = true};
    if (parts.count != 2 || !read_integer(arena, spec, parts.items[0], &pair.x) ||
        !read_integer(arena, spec, parts.items[1], &pair.y))
        return false;
    *field = pair;
    return true;
}

static bool read_colour(const char *text, Rgba *colour) {
    text += *text == '#';
    if (strlen(text) != strlen("RRGGBB") || !made_of(text, "0123456789abcdefABCDEF")) return false;
    unsigned long rgb = strtoul(text, NULL, 16);
    *colour = (Rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    return true;
}

static bool store_tint(Arena *arena, const char *text, TintOption *field) {
    static const OptionSpec sixteenths = {.most = 16};
    Names parts = split(arena, text, ",");
    TintOption tint = {.sixteenths = 8};
    if (parts.count > 2 || !read_colour(parts.items[0], &tint.colour) ||
        (parts.count == 2 && !read_integer(arena, &sixteenths, parts.items[1], &tint.sixteenths)))
        return false;
    *field = tint;
    return true;
}

static bool store_turn(Arena *arena, const char *text, ViewOptions *view) {
    const char *equals = strrchr(text, '=');
    double degrees = 0;
    if (!equals || equals == text || !read_real(equals + 1, -360, 360, &degrees)) return false;
    *PUSH(arena, &view->turns) =
        (TurnOption){arena_strndup(arena, text, (size_t)(equals - text)), degrees};
    return true;
}

static bool store_background(const char *text, Background *field) {
    if (!strcmp(text, "none")) {
        field->kind = BACKGROUND_NONE;
        return true;
    }
    if (path_has_extension(text, ".png")) {
        *field = (Background){BACKGROUND_PICTURE, .picture = text};
        return true;
    }
    if (!read_colour(text, &field->colour)) return false;
    field->kind = BACKGROUND_COLOUR;
    return true;
}

bool value_store(Arena *arena, Settings *settings, OptionUse use) {
    const OptionSpec *spec = use.spec;
    const char *text = use.value;
    void *field = (char *)settings + spec->offset;
    if (!*text) return false;
    switch (spec->type) {
    case VALUE_FLAG:
    case VALUE_TRISTATE:
    case VALUE_SWITCH:
    case VALUE_ENUM: return store_choice(arena, spec, text, field);
    case VALUE_BITS: return store_bits(arena, spec, text, field);
    case VALUE_INTEGER: return read_integer(arena, spec, text, field);
    case VALUE_REAL: return read_real(text, spec->least, spec->most, field);
    case VALUE_TEXT:
    case VALUE_PATH: *(const char **)field = text; return true;
    case VALUE_NAMES:
    case VALUE_ANIMATIONS: *PUSH(arena, (Names *)field) = text; return true;
    case VALUE_SCOPED:
    case VALUE_SCOPED_REAL:
    case VALUE_SCOPED_SET: return store_scoped(arena, use, field);
    case VALUE_LIMB_WEIGHT: return store_limb_weight(arena, spec, text, &settings->options);
    case VALUE_SKIN: return store_skin(arena, text, &settings->options);
    case VALUE_ANCHOR: return store_anchor(arena, text, &settings->options);
    case VALUE_TINT: return store_tint(arena, text, field);
    case VALUE_TURN: return store_turn(arena, text, &settings->view);
    case VALUE_SPEED: return read_real(text, -64, 64, field) && fabs(*(double *)field) >= 1.0 / 16;
    case VALUE_SIZE:
    case VALUE_POSITION: return store_pair(arena, spec, text, field);
    case VALUE_BACKGROUND: return store_background(text, field);
    }
    return false;
}

static const char *list_choices(Arena *arena, const char *choices) {
    Names names = split(arena, choices, "|");
    Buffer text = {.arena = arena};
    for (int i = 0; i < names.count; i++) {
        if (i) buffer_puts(&text, i == names.count - 1 ? " or " : ", ");
        buffer_puts(&text, names.items[i]);
    }
    return buffer_text(&text);
}

const char *value_description(Arena *arena, const OptionSpec *spec) {
    if (!spec->value_name) return "true or false";
    if (spec->choices) return list_choices(arena, spec->choices);
    if (spec->type == VALUE_TINT) return "RRGGBB, or RRGGBB,N with N from 0 to 16";
    if (spec->type == VALUE_TURN) return "BONE=DEGREES, from -360 to 360";
    if (spec->type == VALUE_SPEED) return "a number from 0.0625 to 64, or its negative";
    if (spec->most == 0) return list_choices(arena, spec->value_name);
    const char *range =
        arena_printf(arena, "from %s to %s", text_from_number(spec->least, LIMIT_PLACES).text,
                     text_from_number(spec->most, LIMIT_PLACES).text);
    if (spec->type == VALUE_SIZE || spec->type == VALUE_POSITION)
        return arena_printf(arena, "%s, each %s", spec->value_name, range);
    if (spec->type == VALUE_SCOPED_REAL || spec->type == VALUE_LIMB_WEIGHT)
        return arena_printf(arena, "%s, with N %s", spec->value_name, range);
    return arena_printf(arena, "a %snumber %s", spec->type == VALUE_REAL ? "" : "whole ", range);
}
