#include "importers/spriter/elements.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_QUOTED = 40, NUMBER_PLACES = 9 };

#define WORD_TEXT(word) #word,
static const char *const word_texts[] = {SPRITER_WORDS(WORD_TEXT) ""};

Word word_find(const char *text) {
    for (int word = 0; word < W_UNKNOWN; word++)
        if (*text == *word_texts[word] && !strcmp(text, word_texts[word])) return (Word)word;
    return W_UNKNOWN;
}

Reader *reader_create(Arena *arena, Arena *scratch, Rig *rig, Report *report) {
    Reader *reader = NEW(scratch, Reader);
    *reader = (Reader){arena, scratch, rig, report, .serial = 1, .shape = RIG_NONE};
    return reader;
}

static const char *describe_key(const Reader *reader) {
    Arena *arena = reader->scratch;
    if (!reader->animation) return NULL;
    if (reader->main_key)
        return arena_printf(arena, "mainline key %d", reader->animation->mainline.count - 1);
    const RigTimeline *timeline = reader->timeline;
    if (!timeline) return NULL;
    const char *name = timeline->name ? arena_printf(arena, "timeline \"%s\"", timeline->name)
                                      : arena_printf(arena, "timeline %d", timeline->id);
    return reader->keys.count ? arena_printf(arena, "%s, key %d", name, reader->keys.count - 1)
                              : name;
}

Place reader_place(const Reader *reader, int line) {
    return (Place){reader->rig->path, line, reader->entity ? reader->entity->name : NULL,
                   reader->animation ? reader->animation->name : NULL, describe_key(reader)};
}

void reader_fail(Reader *reader, s2s_kind kind, const char *cause) {
    if (reader->failed) return;
    reader->failed = true;
    Place place = reader_place(reader, reader->line);
    report_add(reader->report, S2S_ERROR, kind, &place, "%s", cause);
}

void reader_attribute(Reader *reader, Word word, Attribute value) {
    reader->attributes[word] = value;
    reader->serials[word] = reader->serial;
}

/* An element that means nothing where it is has a rule that does nothing. */
static const ElementRule *element_rule(Context parent, Word word) {
    static const ElementRule ignored = {.context = IN_IGNORED};
    const ElementRule *tables[] = {animation_rules, project_rules, meta_rules};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const ElementRule *rule = tables[i]; rule->parent != IN_IGNORED; rule++)
            if (rule->parent == parent && rule->word == word) return rule;
    return &ignored;
}

bool reader_open(Reader *reader, Word word, int line) {
    reader->word = word;
    reader->line = line;
    if (reader->depth == READER_MAX_DEPTH || reader->serial > PROJECT_MAX_ELEMENTS) {
        bool deep = reader->depth == READER_MAX_DEPTH;
        reader_fail(reader, S2S_KIND_LIMIT,
                    deep
                        ? arena_printf(reader->scratch, "elements nest deeper than the limit of %d",
                                       READER_MAX_DEPTH)
                        : arena_printf(reader->scratch, "it has more than the limit of %d elements",
                                       PROJECT_MAX_ELEMENTS));
        return false;
    }
    Context parent = reader->depth ? reader->open_rules[reader->depth - 1]->context : IN_DOCUMENT;
    const ElementRule *rule = element_rule(parent, word);
    if (rule->open) rule->open(reader);
    reader->open_rules[reader->depth++] = rule;
    reader->serial++;
    return !reader->failed;
}

void reader_close(Reader *reader) {
    const ElementRule *rule = reader->open_rules[--reader->depth];
    if (rule->close) rule->close(reader);
}

static const char *copy_text(Arena *arena, const Attribute *value, size_t most) {
    if (!value->text) {
        if (!isfinite(value->number)) return "infinite";
        return arena_strdup(arena, text_from_number(value->number, NUMBER_PLACES).text);
    }
    size_t length = value->length < most ? value->length : most;
    while (length && length < value->length && (value->text[length] & 0xC0) == 0x80) length--;
    return arena_strndup(arena, value->text, length);
}

static void reject(Reader *reader, Word word, s2s_kind kind, const char *complaint) {
    const char *value = copy_text(reader->scratch, &reader->attributes[word], LONGEST_QUOTED);
    reader_fail(reader, kind,
                arena_printf(reader->scratch, "the %s's %s is \"%s\", which %s",
                             word_texts[reader->word], word_texts[word], value, complaint));
}

double get_number(Reader *reader, Word word, double fallback) {
    if (!has(reader, word)) return fallback;
    const Attribute *value = &reader->attributes[word];
    double number = value->number;
    if (value->text && !text_to_number(value->text, value->length, &number))
        reject(reader, word, S2S_KIND_INPUT, "is not a finite number");
    else if (fabs(number) > PROJECT_MAX_NUMBER)
        reject(reader, word, S2S_KIND_LIMIT,
               arena_printf(reader->scratch, "is beyond the limit of %d", PROJECT_MAX_NUMBER));
    else
        return number;
    return fallback;
}

int get_int(Reader *reader, Word word, int fallback) {
    double number = get_number(reader, word, fallback);
    if (number == (int)number) return (int)number;
    reject(reader, word, S2S_KIND_INPUT, "is not a whole number");
    return fallback;
}

static bool spells(const Attribute *value, const char *lower_case) {
    if (!value->text) return strlen(lower_case) == 1 && *lower_case - '0' == value->number;
    const char *at = value->text, *end = at + value->length;
    while (at < end && *at == ' ') at++;
    while (at < end && end[-1] == ' ') end--;
    for (; at < end && *lower_case; at++, lower_case++)
        if ((*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *lower_case) return false;
    return at == end && !*lower_case;
}

int get_choice(Reader *reader, Word word, const char *const *choices, int count, int fallback,
               int unknown) {
    if (!has(reader, word) || spells(&reader->attributes[word], "")) return fallback;
    for (int i = 0; i < count; i++)
        if (spells(&reader->attributes[word], choices[i])) return i;
    return unknown;
}

bool get_bool(Reader *reader, Word word, bool fallback) {
    static const char *const no_then_yes[] = {"false", "true", "0", "1", "no", "yes"};
    int choice = get_choice(reader, word, no_then_yes, COUNT_OF(no_then_yes), fallback, -1);
    if (choice >= 0) return choice % 2;
    reject(reader, word, S2S_KIND_INPUT, "is neither true nor false");
    return fallback;
}

const char *get_text(Reader *reader, Word word, const char *fallback) {
    const Attribute *value = &reader->attributes[word];
    if (!has(reader, word) || (value->text && !value->length)) return fallback;
    if (value->length > PROJECT_MAX_NAME_BYTES)
        reject(reader, word, S2S_KIND_LIMIT,
               arena_printf(reader->scratch, "goes on past the limit of %d bytes",
                            PROJECT_MAX_NAME_BYTES));
    return copy_text(reader->arena, value, PROJECT_MAX_NAME_BYTES);
}

FileId get_file_id(Reader *reader, Word folder, Word file) {
    return (FileId){get_int(reader, folder, RIG_NONE), get_int(reader, file, RIG_NONE)};
}

const char *get_name(Reader *reader, const char *noun, int position) {
    const char *name = get_text(reader, W_name, NULL);
    return name ? name : arena_printf(reader->arena, "%s_%d", noun, position);
}

const Curve *get_curve(Reader *reader) {
    static const char *const names[] = {"instant", "linear",  "quadratic", "cubic",
                                        "quartic", "quintic", "bezier"};
    int kind = get_choice(reader, W_curve_type, names, COUNT_OF(names), CURVE_LINEAR, -1);
    if (kind == CURVE_LINEAR) return NULL;
    if (kind < 0) {
        reader_fail(reader, S2S_KIND_INPUT,
                    arena_printf(reader->scratch, "the curve_type \"%s\" is not one of Spriter's",
                                 get_text(reader, W_curve_type, "")));
        return NULL;
    }
    Curve *curve = NEW(reader->arena, Curve);
    curve->kind = (CurveKind)kind;
    for (int i = 0; i < COUNT_OF(curve->c); i++) curve->c[i] = get_number(reader, W_c1 + i, 0);
    return curve;
}
