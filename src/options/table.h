/* The options table. It serves flags, manifest keys, the library, `--help` and the man page. */
#ifndef OPTIONS_TABLE_H
#define OPTIONS_TABLE_H

#include "options/settings.h"

/* Where an option may be used. */
enum {
    IN_CONVERT = 1 << 0,
    IN_SAMPLE = 1 << 1,
    IN_PREVIEW = 1 << 2,
    IN_INFO = 1 << 3,
    IN_ROM = 1 << 4,
    IN_BUILD = 1 << 5,
    IN_DUMP = 1 << 6,
    IN_SPLIT = 1 << 7,
    IN_MERGE = 1 << 8,
    IN_MANIFEST = 1 << 9, /* its defaults, groups and assets */
    IN_ASSET = 1 << 10,   /* a manifest's assets only */
    IN_LIBRARY = 1 << 11,
    NEEDS_PROJECT = 1 << 12 /* it means nothing for a .spr that is already made */
};

typedef enum {
    SECTION_READING,
    SECTION_MOTION,
    SECTION_SIZE,
    SECTION_PLANNING,
    SECTION_BUDGET,
    SECTION_COLOUR,
    SECTION_VIEW,
    SECTION_OUTPUT,
    SECTION_GENERAL,
    SECTION_COUNT
} OptionSection;

/* What an option's value is, and the type of the field that it sets. */
typedef enum {
    VALUE_FLAG,        /* bool */
    VALUE_TRISTATE,    /* Choice: --name or --no-name */
    VALUE_SWITCH,      /* bool: the second of two choices is true */
    VALUE_ENUM,        /* int or enum: the position among the choices */
    VALUE_BITS,        /* unsigned: a bit for each choice given */
    VALUE_INTEGER,     /* int */
    VALUE_REAL,        /* double */
    VALUE_TEXT,        /* const char * */
    VALUE_PATH,        /* const char *; a manifest's are relative to it */
    VALUE_NAMES,       /* Names */
    VALUE_ANIMATIONS,  /* Names; a manifest can also set it under one animation */
    VALUE_SCOPED,      /* ScopedList, one value an animation */
    VALUE_SCOPED_SET,  /* ScopedList, any number of values */
    VALUE_SCOPED_REAL, /* as VALUE_SCOPED, for a number that need not be whole */
    VALUE_LIMB_WEIGHT,
    VALUE_SKIN,
    VALUE_ANCHOR,
    VALUE_TINT,
    VALUE_TURN,
    VALUE_SPEED,
    VALUE_SIZE,     /* Pair */
    VALUE_POSITION, /* Pair */
    VALUE_BACKGROUND
} OptionType;

struct OptionSpec {
    const char *name;
    const char *value_name; /* NULL for a flag */
    OptionSection section;
    unsigned uses;
    OptionType type;
    unsigned offset; /* in Settings */
    const char *help;
    const char *choices; /* "a|b|c", or NULL */
    double least, most;  /* for numbers; both 0 for other values */
    char letter;
};

extern const OptionSpec option_table[];
extern const int option_count;

const char *option_section_title(OptionSection section);

/* Whether giving it again adds to it. */
bool option_repeats(const OptionSpec *spec);
bool option_is_scoped(const OptionSpec *spec);

/* Both return NULL when there is no such option. */
const OptionSpec *option_named(const char *name);
const OptionSpec *option_lettered(char letter);
/* The option that `name`, such as "no-stream", turns off, or NULL. */
const OptionSpec *option_negated_by(const char *name);

/* Adds the names of the options that have one of `uses`. */
void option_list_names(Arena *arena, unsigned uses, Names *names);

#endif
