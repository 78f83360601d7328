/* Between the reader, which tracks where in the file it is, and the rule for each element. */
#ifndef IMPORTERS_SPRITER_ELEMENTS_H
#define IMPORTERS_SPRITER_ELEMENTS_H

#include "importers/spriter/reader.h"

/* What an element is, given what it lies in: a `key` means five different things. */
typedef enum {
    IN_IGNORED,
    IN_DOCUMENT,
    IN_PROJECT,
    IN_ATLASES,
    IN_TAG_LIST,
    IN_FOLDER,
    IN_ENTITY,
    IN_SHAPE,
    IN_VARIABLES,
    IN_MAP,
    IN_ANIMATION,
    IN_MAINLINE,
    IN_MAIN_KEY,
    IN_TIMELINE,
    IN_KEY,
    IN_EVENT_LINE,
    IN_SOUND_LINE,
    IN_SOUND_KEY,
    IN_META,
    IN_TAG_LINE,
    IN_TAG_KEY,
    IN_VARIABLE_LINE
} Context;

typedef struct {
    Context parent;
    Word word;
    Context context;
    void (*open)(Reader *reader), (*close)(Reader *reader); /* either may be NULL */
} ElementRule;

/* Each ends with a rule whose parent is IN_IGNORED. */
extern const ElementRule project_rules[], animation_rules[], meta_rules[];

#define LAST(list) (&(list).items[(list).count - 1])

struct Reader {
    Arena *arena, *scratch;
    Rig *rig;
    Report *report;
    bool failed;

    /* The element being opened. It has those attributes whose serial number equals `serial`. */
    Word word;
    int line, serial;
    Attribute attributes[W_UNKNOWN + 1];
    int serials[W_UNKNOWN + 1];
    const ElementRule *open_rules[READER_MAX_DEPTH];
    int depth;

    /* What is open; NULL when none is. */
    RigEntity *entity;
    RigAnimation *animation;
    RigMainKey *main_key;
    RigTimeline *timeline;
    RigMetaLine *meta_line;

    int folders_read, folder_id, folder_atlas, first_file;
    int shape, first_variable;
    const char *line_name; /* of the timeline, event line or sound line */
    int line_shape;
    double sound_time;
    /* Gathered here and copied once, at their final size. */
    RigRefs bones, objects;
    LIST(RigKey) keys;
    /* For early files: the timelines made for the bones and objects that stand in the mainline. */
    struct {
        LIST(int) timelines;
        int used;
    } direct[2];
    int direct_count;
};

/* Reports the first failure, at the element being opened, and stops the reading. */
void reader_fail(Reader *reader, s2s_kind kind, const char *cause);

static inline bool has(const Reader *reader, Word word) {
    return reader->serials[word] == reader->serial;
}

/* Each gives `fallback` for an attribute that is absent, or malformed, which is also a failure. */
double get_number(Reader *reader, Word word, double fallback);
int get_int(Reader *reader, Word word, int fallback);
bool get_bool(Reader *reader, Word word, bool fallback);
/* A copy. Empty text counts as absent. */
const char *get_text(Reader *reader, Word word, const char *fallback);
/* The position of the value in `choices`, whatever its case; `unknown` when it is none of them. */
int get_choice(Reader *reader, Word word, const char *const *choices, int count, int fallback,
               int unknown);
FileId get_file_id(Reader *reader, Word folder, Word file);
/* The element's name, or one made from what it is and its position. */
const char *get_name(Reader *reader, const char *noun, int position);
const Curve *get_curve(Reader *reader);

#endif
