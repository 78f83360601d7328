/* The program's commands, and one run of one. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "options/table.h"

typedef struct Command Command;

typedef struct {
    Arena *arena;
    Report *report;
    size_t messages_printed;
    Messages asset_errors;  /* of a build, which are printed as they come and are not in `report` */
    const Command *command; /* NULL until it is known */
    Settings settings;
    Names operands;
    int64_t revision; /* under --watch, the time of this run in milliseconds; otherwise 0 */
} Invocation;

typedef struct {
    const char *words;   /* what follows the program's name */
    const char *purpose; /* NULL marks an unused example */
} Example;

enum { MOST_EXAMPLES = 5 };

struct Command {
    const char *name;
    unsigned use;              /* its bit in OptionSpec.uses */
    const char *operands;      /* as in the synopsis: [optional], or several... */
    const char *needed_output; /* what -o takes, or NULL if -o may be left out */
    const char *summary, *description;
    Example examples[MOST_EXAMPLES];
    bool (*run)(Invocation *call);
};

extern const Command command_table[];
extern const int command_count;

/* Returns NULL, with an error, when there is none. */
const Command *command_named(Invocation *call, const char *name);

/* Reads the words after the command's name into `settings` and `operands`. */
bool command_parse(Invocation *call, char *const *words, int count);

bool run_convert(Invocation *call);
bool run_sample(Invocation *call);
bool run_preview(Invocation *call);
bool run_page(Invocation *call); /* for `run_preview` */
bool run_info(Invocation *call);
bool run_rom(Invocation *call);
bool run_build(Invocation *call);
bool run_dump(Invocation *call);
bool run_split(Invocation *call);
bool run_merge(Invocation *call);

#endif
