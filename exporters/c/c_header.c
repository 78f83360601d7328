#include "exporters/c/c_header.h"

#include "base/paths.h"
#include "exporters/c/names.h"
#include "exporters/spr/spr.h"

#include <string.h>

enum { BYTES_A_LINE = 16 };

static const char *prefix_of(Arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    const char *prefix = c_identifier(arena, dot ? arena_strndup(arena, name, dot - name) : name);
    if (!*prefix) return "SPRITE";
    /* SPR_ alone is the player's. */
    bool needs_more = c_is_digit(*prefix) || !strcmp(prefix, "SPR");
    return needs_more ? arena_printf(arena, "SPRITE_%s", prefix) : prefix;
}

/* The file's name with an underscore for each other sign, and before a leading digit. */
static const char *array_name(Arena *arena, const char *path) {
    const char *name = path_name(path);
    char *symbol = arena_printf(arena, "%s%s%s", c_is_digit(*name) ? "_" : "", name,
                                strchr(name, '.') ? "" : "_spr");
    for (char *at = symbol; *at; at++)
        if (!c_is_digit(*at) && !((*at | 32) >= 'a' && (*at | 32) <= 'z')) *at = '_';
    return symbol;
}

typedef struct {
    Buffer out;
    const char *prefix;
} Header;

/* `remarks` is NULL, or has something more to say about each name. */
static void write_ids(Header *header, const char *kind, const char *plural, const char *use,
                      const Names *names, const char *const *remarks) {
    Buffer *out = &header->out;
    if (!names->count) {
        buffer_printf(out, "\nenum { %s_%s = 0 };\n", header->prefix, plural);
        return;
    }
    const char **ids = c_distinct_identifiers(out->arena, names);
    buffer_printf(out, "\n/* %s */\nenum {\n", use);
    for (int i = 0; i < names->count; i++) {
        buffer_printf(out, "    %s_%s_%s = %d, /* ", header->prefix, kind, ids[i], i);
        c_quote(out, names->items[i]);
        buffer_printf(out, "%s%s */\n", remarks ? ": " : "", remarks ? remarks[i] : "");
    }
    buffer_printf(out, "    %s_%s = %d\n};\n", header->prefix, plural, names->count);
}

static void write_animations(Header *header, const Packed *packed) {
    static const char *const endings[] = {
        [ENDING_DONE] = "once", [ENDING_LOOP] = "loops", [ENDING_POP] = "a transition"};
    Arena *arena = header->out.arena;
    Names names = {0}, remarks = {0};
    for (int i = 0; i < packed->animations.count; i++) {
        const Track *track = &packed->animations.items[i].track;
        *PUSH(arena, &names) = track->name;
        *PUSH(arena, &remarks) =
            arena_printf(arena, "%d ticks, %s%s", track->tick_count, endings[track->ending],
                         track->moves ? ", moves" : "");
    }
    write_ids(header, "ANIM", "ANIMS", "For spr_play.", &names, remarks.items);
}

/* An aimed bone often shares its name with a limb, and the plain identifier is then the limb's. */
static Names limb_names(Arena *arena, const Vocabulary *words) {
    Names names = {0};
    for (int i = 0; i < words->kept.count; i++) {
        const char *name = words->kept.items[i];
        Names limbs = {words->kept.items + words->aim_count, words->kept.count - words->aim_count,
                       0};
        bool is_shared = i < words->aim_count && names_find(&limbs, name) >= 0;
        *PUSH(arena, &names) = is_shared ? arena_printf(arena, "%s (bone)", name) : name;
    }
    return names;
}

static void write_vocabulary(Header *header, const Vocabulary *words) {
    const char **types = NEW_ARRAY(header->out.arena, const char *, words->variables.count);
    for (int i = 0; i < words->variables.count; i++)
        types[i] = spr_type_name(words->variable_types[i]);
    Names limbs = limb_names(header->out.arena, words);
    write_ids(header, "LIMB", "LIMBS",
              "For spr_limb, and as 1u << id in `pulled`, `flickering` and `hidden_limbs`.", &limbs,
              NULL);
    Names bones = words->kept;
    bones.count = words->aim_count;
    if (bones.count) write_ids(header, "AIM", "AIMS", "For spr_aim.", &bones, NULL);
    write_ids(header, "SKIN", "SKINS", "As 1u << id, for spr_set_skins.", &words->skins, NULL);
    write_ids(header, "BOX", "BOXES", "For spr_box.", &words->boxes, NULL);
    write_ids(header, "POINT", "POINTS", "For spr_point.", &words->points, NULL);
    write_ids(header, "EVENT", "EVENTS", "The id of an SPR_CUE_EVENT.", &words->events, NULL);
    write_ids(header, "SOUND", "SOUNDS", "The id of an SPR_CUE_SOUND.", &words->sounds, NULL);
    write_ids(header, "TAG", "TAGS", "As 1u << id, in spr_tags.", &words->tags, NULL);
    write_ids(header, "VAR", "VARS", "For spr_variable.", &words->variables, types);
    write_ids(header, "STRING", "STRINGS", "The values of string variables.", &words->strings,
              NULL);
}

static void write_sizes(Header *header, const PlaybackInfo *info, const Measurement *cost) {
    const struct {
        const char *name, *remark;
        int value;
    } sizes[] = {{"FILE_BYTES", "of the .spr", cost->file_bytes},
                 {"VRAM_BYTES", info->streamed ? "for each character" : "for all its characters",
                  cost->vram_bytes},
                 {"ROOM_BYTES", "the least SPR_CHARACTER_ROOM that plays it", info->room_bytes},
                 {"BOUNDARY", "the tile boundary that those bytes are padded to", info->boundary},
                 {"BPP", "bits a pixel", info->bpp},
                 {"COLORS", "palette entries", info->color_count},
                 {"STREAMED", "1 if tiles are copied as it plays", info->streamed},
                 {"COMPRESSED", "1 if the stage needs spr_enable_decoding", info->compressed},
                 {"DECODING_BYTES", "of its memory, for each character",
                  info->compressed ? cost->vram_bytes : 0},
                 {"OBJS", "this and the rest: one character, on its worst tick", cost->worst.objs},
                 {"MATRICES", "affine matrices", cost->worst.matrices},
                 {"LINE_CYCLES", "on one scanline", cost->worst.line_cycles},
                 {"UPLOAD_BYTES", "streamed in one vblank", cost->worst.upload_bytes},
                 {"DECODE_PERCENT", "of a frame", frame_percent_up(cost->worst.decode_time)}};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        buffer_printf(&header->out, "#define %s_%s %d /* %s */\n", header->prefix, sizes[i].name,
                      sizes[i].value, sizes[i].remark);
}

static void declare(Buffer *out, const char *symbol, size_t size) {
    buffer_printf(out,
                  "#include <stdint.h>\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                  "extern const uint8_t %s[%zu];\nextern const uint32_t %s_size;\n"
                  "#ifdef __cplusplus\n}\n#endif\n",
                  symbol, size, symbol);
}

Bytes encode_c_header(Arena *arena, const Packed *packed, const PlaybackInfo *info,
                      const Measurement *cost, const char *spr_path, bool declare_array) {
    Header text = {{.arena = arena}, prefix_of(arena, spr_path)};
    buffer_printf(&text.out, C_BANNER "#ifndef %s_SPR_IDS_H\n#define %s_SPR_IDS_H\n\n", text.prefix,
                  text.prefix);
    write_sizes(&text, info, cost);
    write_animations(&text, packed);
    write_vocabulary(&text, &packed->vocabulary);
    if (declare_array) {
        buffer_u8(&text.out, '\n');
        declare(&text.out, array_name(arena, spr_path), (size_t)cost->file_bytes);
    }
    buffer_puts(&text.out, "\n#endif\n");
    return buffer_bytes(&text.out);
}

Bytes encode_c_array(Arena *arena, Bytes spr, const char *spr_path) {
    static const char digits[] = "0123456789abcdef";
    const char *symbol = array_name(arena, spr_path);
    Buffer out = {.arena = arena};
    buffer_puts(&out, C_BANNER);
    declare(&out, symbol, spr.size);
    buffer_printf(&out,
                  "\nconst uint32_t %s_size = %zu;\n"
                  "const uint8_t %s[%zu] __attribute__((aligned(4))) = {",
                  symbol, spr.size, symbol, spr.size);
    for (size_t i = 0; i < spr.size; i++) {
        if (i % BYTES_A_LINE == 0) buffer_puts(&out, "\n   ");
        char item[] = {' ', '0', 'x', digits[spr.data[i] >> 4], digits[spr.data[i] & 15], ','};
        buffer_append(&out, item, sizeof item);
    }
    buffer_puts(&out, "\n};\n");
    return buffer_bytes(&out);
}
