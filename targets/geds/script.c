/* The script is a translation of the file's own words, so the two cannot disagree. */
#include "targets/geds/geds.h"

#include "base/paths.h"
#include "format/words.h"

#include <string.h>

enum {
    MOST_ANIMATIONS = 64,
    LONGEST_FILE_NAME = 30,
    LONGEST_COMMENT = 100 /* the engine would take the rest of a long line for a command */
};

typedef struct {
    Buffer out;
    const ChunkFile *file;
    Place place;
    Report *report;
    /* The syntax has no origin, so every animation is placed as the first one is. */
    bool anchored;
    int anchor_x, anchor_y;
    int origin_x, origin_y, box_width, box_height;
} Translator;

static void write_quoted(Buffer *out, const char *text) {
    buffer_u8(out, '"');
    for (int i = 0; i < LONGEST_COMMENT && text[i]; i++)
        buffer_u8(out, (unsigned char)text[i] < ' ' ? ' ' : (unsigned char)text[i]);
    buffer_u8(out, '"');
}

static bool fits_byte(int value) {
    return value >= INT8_MIN && value <= INT8_MAX;
}

static bool write_offset(Translator *translator, int x, int y) {
    x += translator->anchor_x - translator->origin_x;
    y += translator->anchor_y - translator->origin_y;
    if (!fits_byte(x) || !fits_byte(y))
        return report_error(
            translator->report, S2S_KIND_LIMIT, &translator->place,
            "the sprite is %d,%d from the object, and a script can say -128 to 127; "
            "use --root-motion so that the object moves instead",
            x, y);
    buffer_printf(&translator->out, "  bbox %d %d %d %d\n", x, y, translator->box_width,
                  translator->box_height);
    return true;
}

static void write_move(Buffer *out, int x, int y, int axes) {
    if (!(axes & SPR_AXIS_X))
        buffer_printf(out, "  move * %d\n", y);
    else if (!(axes & SPR_AXIS_Y))
        buffer_printf(out, "  move %d *\n", x);
    else
        buffer_printf(out, "  move %d %d\n", x, y);
}

static void set_origin(Translator *translator, int x, int y) {
    translator->origin_x = x;
    translator->origin_y = y;
    if (translator->anchored) return;
    translator->anchored = true;
    translator->anchor_x = x;
    translator->anchor_y = y;
}

static bool translate(Translator *translator, const WordWalk *walk) {
    Buffer *out = &translator->out;
    const int32_t *values = walk->command.operands;
    switch (walk->command.word >> 24) {
    case SPR_OP_LIMBS:
        return values[0] == 1 ||
               report_error(
                   translator->report, S2S_KIND_LIMIT, &translator->place,
                   "a script plays one sprite of at most 32x32, and this character has %d; "
                   "lower --scale or --height, or leave out --script",
                   (int)values[0]);
    case SPR_OP_PAGE:
        buffer_printf(out, "anim%u %x {\n", (unsigned)walk->chunk->slot, (unsigned)values[1]);
        break;
    case SPR_OP_BOX: translator->box_width = values[0], translator->box_height = values[1]; break;
    case SPR_OP_ORIGIN: set_origin(translator, values[0], values[1]); break;
    case SPR_OP_SPRNO: buffer_printf(out, "  spr0 %x\n", (unsigned)values[1]); break;
    case SPR_OP_COORDS: return write_offset(translator, values[1], values[2]);
    case SPR_OP_MOVE_TO: write_move(out, values[0], values[1], values[2]); break;
    case SPR_OP_DELAY: buffer_printf(out, "  delay %d\n", (int)values[0]); break;
    case SPR_OP_LOOP: buffer_puts(out, "  loop\n}\n"); break;
    case SPR_OP_POP:
        report_warning(translator->report, &translator->place,
                       "a script cannot say pop, so there it ends in done");
        /* fall through */
    case SPR_OP_DONE: buffer_puts(out, "  done\n}\n"); break;
    default:
        return report_error(translator->report, S2S_KIND_INPUT, &translator->place,
                            "a script cannot say the word %08x; --script needs --target geds",
                            (unsigned)walk->command.word);
    }
    return true;
}

/* Animations are private to their script file: only states can be imported from it. */
static bool write_animation(Translator *translator, const Chunk *chunk) {
    unsigned number = chunk->slot;
    translator->place.animation = chunks_animation_name(translator->file, chunk);
    if (number >= MOST_ANIMATIONS)
        return report_error(translator->report, S2S_KIND_LIMIT, &translator->place,
                            "a script holds %d animations; choose fewer with --anim",
                            MOST_ANIMATIONS);
    buffer_u8(&translator->out, '\n');
    if (translator->place.animation) {
        buffer_puts(&translator->out, "# ");
        write_quoted(&translator->out, translator->place.animation);
        buffer_u8(&translator->out, '\n');
    }
    for (WordWalk walk = {.chunk = chunk}; words_next(&walk);)
        if (!translate(translator, &walk)) return false;
    buffer_printf(&translator->out, "state%u :anim%u {\n}\n", number, number);
    return true;
}

static void write_opening(Buffer *out, const Translator *translator, const char *spr_path,
                          int states) {
    const char *name = path_name(spr_path);
    if (strlen(name) > LONGEST_FILE_NAME)
        report_warning(translator->report, &(Place){.file = spr_path},
                       "libgeds' spr.load takes a name of at most %d characters",
                       LONGEST_FILE_NAME);
    buffer_puts(out, "# Written by scml2spr. In the level's script:\n#   spr.load ");
    write_quoted(out, name);
    buffer_printf(out, "\n#   input \"<this file>\"\n#   import state 0..%d\n", states - 1);
    buffer_printf(out, "# The rig's origin is at %d,%d from the object's position.\n",
                  translator->anchor_x, translator->anchor_y);
}

bool encode_geds_script(Arena *arena, Bytes spr, const char *spr_path, Bytes *script,
                        Report *report) {
    ChunkFile file;
    if (!chunks_read(arena, spr_path, spr, &file, report)) return false;
    Translator translator = {
        .out = {.arena = arena}, .file = &file, .place = {.file = spr_path}, .report = report};
    int states = 0;
    for (int i = 0; i < file.chunks.count; i++) {
        if (file.chunks.items[i].kind != CHUNK_ANIMATION) continue;
        if (!write_animation(&translator, &file.chunks.items[i])) return false;
        states++;
    }
    if (!states)
        return report_error(report, S2S_KIND_INPUT, &translator.place, "it has no animations");
    Buffer out = {.arena = arena};
    write_opening(&out, &translator, spr_path, states);
    buffer_append(&out, translator.out.data, translator.out.size);
    buffer_puts(&out, "\nend\n");
    *script = buffer_bytes(&out);
    return true;
}
