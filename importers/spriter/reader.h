/* Builds a Rig from a stream of elements. The SCML and SCON parsers both feed it, so the two
 * formats have one set of rules, and no tree of the file is ever built. */
#ifndef IMPORTERS_SPRITER_READER_H
#define IMPORTERS_SPRITER_READER_H

#include "base/bytes.h"
#include "rig/rig.h"

/* Every name of an element or an attribute that means something. */
/* clang-format off */
#define SPRITER_WORDS(X)                                                                           \
    X(id) X(key) X(timeline) X(parent) X(z_index) X(x) X(y) X(angle) X(time) X(spin) X(object)     \
    X(object_ref) X(bone) X(bone_ref) X(folder) X(file) X(scale_x) X(scale_y) X(pivot_x)           \
    X(pivot_y) X(a) X(t) X(name) X(curve_type) X(c1) X(c2) X(c3) X(c4) X(object_type) X(obj)       \
    X(spriter_data) X(generator_version) X(pixel_mode) X(atlas) X(tag_list) X(i) X(type) X(width)  \
    X(height) X(ax) X(ay) X(aw) X(ah) X(axoff) X(ayoff) X(arot) X(entity) X(obj_info) X(w) X(h)    \
    X(var_defs) X(default) X(character_map) X(map) X(target_folder) X(target_file) X(animation)    \
    X(length) X(looping) X(mainline) X(eventline) X(soundline) X(volume) X(panning) X(trigger)     \
    X(meta) X(tagline) X(tag) X(varline) X(valline) X(def) X(val) X(skin) X(r) X(g) X(b)
/* clang-format on */

#define WORD_ENUMERATOR(word) W_##word,
typedef enum { SPRITER_WORDS(WORD_ENUMERATOR) W_UNKNOWN } Word;

Word word_find(const char *text);

/* Text, which need not end in a zero byte; or, where `text` is NULL, a number. */
typedef struct {
    const char *text;
    size_t length;
    double number;
} Attribute;

enum { READER_MAX_DEPTH = 64 };

typedef struct Reader Reader;

Reader *reader_create(Arena *arena, Arena *scratch, Rig *rig, Report *report);
/* Gives the next element an attribute, whose text must last until `reader_open` returns. */
void reader_attribute(Reader *reader, Word word, Attribute value);
/* Returns false, with an error, when reading should stop. Unknown elements are skipped. */
bool reader_open(Reader *reader, Word word, int line);
void reader_close(Reader *reader);
/* The entity, animation and key that are being read. */
Place reader_place(const Reader *reader, int line);

/* The two parsers. `text` is UTF-8, and the SCML has had its XML declaration taken off. */
bool read_scml(Reader *reader, Bytes text, int first_line, Report *report);
bool read_scon(Reader *reader, Arena *scratch, Bytes text, Report *report);

/* Its finder fails only if `--texture-atlas` cannot be read. */
extern const ImageLoader spriter_images;
/* A resolved Rig as a Project, which points into it. */
const Project *spriter_project(Arena *arena, const Rig *rig);

#endif
