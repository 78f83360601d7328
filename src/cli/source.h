/* A file named on the command line: a project or a .spr, as its contents say. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli/command.h"
#include "job/character.h"

typedef struct {
    const char *path;
    Bytes contents;
    bool is_project;
} Source;

bool source_read(Invocation *call, const char *path, Source *source);
/* The same, but a project is an error. */
bool source_read_spr(Invocation *call, const char *path, Source *source);

/* Fails if an option was given that only a project can obey. */
bool source_refuse_project_options(Invocation *call, const Source *source);

/* Returns NULL with an error. */
const Project *source_parse(Invocation *call, const Source *source);

bool source_prepare(Invocation *call, const Source *source, const Options *options,
                    Character *character);
/* Shows a progress line where that is worth it. */
bool source_convert(Invocation *call, Character *character);

/* For a preview: leaving animations out gives their budget to the rest, which flatters them. */
void source_note_selection(Invocation *call, const Character *character);

/* Writes a command's one result to -o, or else to standard output. */
bool source_deliver(Invocation *call, Bytes result, const Names *inputs);

#endif
