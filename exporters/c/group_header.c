#include "exporters/c/group_header.h"

#include "exporters/c/names.h"

#include <string.h>

typedef struct {
    const char *name, *remark;
    int value;
} Constant;

static void write_constants(Buffer *out, const char *prefix, const char *title,
                            const Constant *constants, int count) {
    buffer_printf(out, "\n/* %s */\n", title);
    for (int i = 0; i < count; i++)
        buffer_printf(out, "#define %s_%s %d /* %s */\n", prefix, constants[i].name,
                      constants[i].value, constants[i].remark);
}

static void write_config(Buffer *out, const char *prefix, const StageRoom *room) {
    const Constant fields[] = {
        {"ENTRY_COUNT", "OBJs", room->entry_count},
        {"MATRIX_COUNT", "affine matrices", room->matrix_count},
        {"VRAM_BYTES", "over 128 KB takes two banks", room->vram_bytes},
        {"BOUNDARY", "set the same in DISPCNT", room->boundary},
        {"COLOR_COUNT", "of the standard palette, from entry 0", room->color_count},
        {"EXT_SLOT_COUNT", "turn extended palettes on in DISPCNT only if this is not 0",
         room->ext_slot_count}};
    write_constants(out, prefix, "The SprConfig fields that it was planned for.", fields,
                    COUNT_OF(fields));
    buffer_printf(
        out, "\n/* Sets those fields, after spr_config_init. */\n#define %s_CONFIGURE(config) \\\n",
        prefix);
    for (int i = 0; i < COUNT_OF(fields); i++)
        buffer_printf(out, "    %c(config)->%s = %s_%s%s\n", i ? ' ' : '(',
                      c_lower_case(out->arena, fields[i].name), prefix, fields[i].name,
                      i + 1 < COUNT_OF(fields) ? ", \\" : ")");
}

static void write_buffers(Buffer *out, const char *prefix, const GroupHeader *header) {
    const Group *group = header->group;
    const Constant sizes[] = {
        {"FILES", "an SprFile and an SprSheet for each", group->members.count},
        {"FILE_BYTES", "of all those files", header->used.of[RESOURCE_SIZE]},
        {"CHARACTERS", "the most SprCharacters at once", header->characters},
        {"DECODING_BYTES", "for spr_enable_decoding; 0 if no file is compressed",
         header->room.decoding_bytes}};
    write_constants(out, prefix, "What the game keeps in main RAM.", sizes, COUNT_OF(sizes));
    Names pools = {0};
    for (int i = 0; i < group->pools.count; i++)
        *PUSH(out->arena, &pools) = group->pools.items[i].name;
    const char **identifiers = c_distinct_identifiers(out->arena, &pools);
    for (int i = 0; i < pools.count; i++)
        buffer_printf(out, "#define %s_POOL_%s %d /* the most of them from this pool */\n", prefix,
                      identifiers[i], group->pools.items[i].size);
}

static void write_worst(Buffer *out, const char *prefix, const Amounts *used) {
    const Constant worst[] = {{"OBJS", "OAM entries", used->of[RESOURCE_OBJS]},
                              {"MATRICES", "affine matrices", used->of[RESOURCE_MATRICES]},
                              {"LINE_CYCLES", "on one scanline", used->of[RESOURCE_LINE_CYCLES]},
                              {"UPLOAD_BYTES", "streamed in one vblank", used->of[RESOURCE_UPLOAD]},
                              {"DECODE_PERCENT", "of a frame",
                               resource_steps(RESOURCE_DECODE, used->of[RESOURCE_DECODE])}};
    write_constants(out, prefix, "With every character on its worst tick.", worst, COUNT_OF(worst));
}

Bytes encode_group_header(Arena *arena, const GroupHeader *header) {
    /* SPR_ is the player's. */
    bool needs_more = c_is_digit(*header->identifier) || !strcmp(header->identifier, "SPR");
    const char *prefix =
        arena_printf(arena, "%s%s_GROUP", needs_more ? "SPRITE_" : "", header->identifier);
    Buffer out = {.arena = arena};
    buffer_puts(&out, C_BANNER "/* Group ");
    c_quote(&out, header->group->name);
    buffer_printf(&out, ". */\n#ifndef %s_SPR_H\n#define %s_SPR_H\n", prefix, prefix);
    write_config(&out, prefix, &header->room);
    write_buffers(&out, prefix, header);
    write_worst(&out, prefix, &header->used);
    buffer_puts(&out, "\n#endif\n");
    return buffer_bytes(&out);
}
