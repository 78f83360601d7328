#include "importers/project.h"

#include "base/file.h"
#include "base/paths.h"
#include "importers/dragonbones/dragonbones.h"
#include "importers/spriter/reader.h"
#include "importers/text/encoding.h"
#include "importers/text/signature.h"

#include <string.h>

enum { WIDEST_UNIT = 4, LONGEST_SIGN = 16 };

/* Whether ASCII `text` occurs, in UTF-8, UTF-16 or UTF-32 of either byte order. */
static bool holds(Bytes contents, const char *text) {
    size_t length = strlen(text);
    for (size_t width = 1; width <= WIDEST_UNIT && contents.size; width *= 2) {
        char spread[LONGEST_SIGN * WIDEST_UNIT] = {0};
        for (size_t i = 0; i < length; i++) spread[i * width] = text[i];
        if (bytes_find(contents, spread, (length - 1) * width + 1)) return true;
    }
    return false;
}

/* The first byte that is not a blank, a byte-order mark or half of a wide character; or 0. */
static int first_mark(Bytes contents) {
    for (size_t i = 0; i < contents.size; i++)
        if (!strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", contents.data[i])) return contents.data[i];
    return 0;
}

static bool starts_json(int mark) {
    return mark == '{' || mark == '/';
}

static bool is_spriter(Bytes contents) {
    int mark = first_mark(contents);
    if (mark == '<') return holds(contents, "<spriter_data");
    return starts_json(mark) &&
           (holds(contents, "\"mainline\"") || holds(contents, "\"scon_version\""));
}

/* Its versions before 4 have the same words, and are then refused with what to do. */
static bool is_dragonbones(Bytes contents) {
    return starts_json(first_mark(contents)) && !is_spriter(contents) &&
           holds(contents, "\"armature\"");
}

bool project_recognise(Bytes contents) {
    if (is_dragonbones(contents)) return holds(contents, "\"bone\"");
    return is_spriter(contents);
}

static const char *what_it_is_instead(Arena *arena, const char *path, Bytes contents) {
    const Signature *found = signature_find(contents);
    if (found)
        return arena_printf(arena, "this is %s, not a project; %s", found->name,
                            found->remedy ? found->remedy : "give the .scml, .scon or _ske.json");
    if (signature_at(contents, 0, "DBDT"))
        return "this is a binary DragonBones file, which is not read; " DRAGONBONES_REMEDY;
    if (path_has_extension(path, ".skel")) return SPINE_REFUSAL; /* it has no signature */
    return first_mark(contents)
               ? "this is not a Spriter or DragonBones project: it is neither XML nor JSON"
               : "the file is empty";
}

/* Passes the XML declaration, whose encoding no longer applies, with any blanks and comments that
 * were put before it. Returns the line reached. */
static int skip_declaration(Bytes *text) {
    const uint8_t *start = text->data, *at = start, *end = start + text->size;
    while (at < end) {
        Bytes rest = {at, (size_t)(end - at)};
        const char *closer = signature_at(rest, 0, "<?xml")  ? ">"
                             : signature_at(rest, 0, "<!--") ? "-->"
                                                             : NULL;
        const uint8_t *close = closer ? bytes_find(rest, closer, strlen(closer)) : NULL;
        if (!close && *at > ' ') break;
        at = close ? close + strlen(closer) : at + 1;
    }
    int line = 1;
    for (const uint8_t *passed = start; passed < at; passed++) line += *passed == '\n';
    *text = (Bytes){at, (size_t)(end - at)};
    return line;
}

static bool read_elements(Arena *arena, Arena *scratch, Rig *rig, Bytes contents, Report *report) {
    int mark = first_mark(contents);
    if (mark != '<' && !starts_json(mark))
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = rig->path}, "%s",
                            what_it_is_instead(scratch, rig->path, contents));
    Bytes text = encoding_to_utf8(scratch, contents);
    Reader *reader = reader_create(arena, scratch, rig, report);
    rig->format = mark == '<' ? "SCML" : "SCON";
    if (mark != '<') return read_scon(reader, scratch, text, report);
    int line = skip_declaration(&text);
    return read_scml(reader, text, line, report);
}

const Project *project_parse(Arena *arena, const char *path, Bytes contents, const Options *options,
                             Report *report) {
    if (contents.size > PROJECT_MAX_FILE_BYTES) {
        report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &(Place){.file = path},
                   "it has %zu bytes, and the limit is %d", contents.size, PROJECT_MAX_FILE_BYTES);
        return NULL;
    }
    if (is_dragonbones(contents)) return dragonbones_read(arena, path, contents, options, report);
    Rig *rig = NEW(arena, Rig);
    rig->path = arena_strdup(arena, path);
    if (options->texture_atlas) rig->texture_atlas = arena_strdup(arena, options->texture_atlas);
    Arena *scratch = arena_child(arena);
    bool ok = read_elements(arena, scratch, rig, contents, report);
    arena_destroy(scratch);
    return ok && rig_resolve(arena, rig, report) ? spriter_project(arena, rig) : NULL;
}

const Project *project_load(Arena *arena, const char *path, const Options *options,
                            Report *report) {
    Arena *scratch = arena_child(arena);
    Bytes contents;
    const Project *project = file_read(scratch, path, PROJECT_MAX_FILE_BYTES, &contents, report)
                                 ? project_parse(arena, path, contents, options, report)
                                 : NULL;
    arena_destroy(scratch);
    return project;
}
