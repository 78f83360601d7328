#include "inspect/inspect.h"

#include "exporters/json/json.h"
#include "format/words.h"
#include "hardware/ds.h"

#include <inttypes.h>

enum { NUMBERS_A_LINE = 16 };

static const char FOREIGN_WORDS[] = "not our layout, so these may not be commands";

static unsigned item_at(const Chunk *chunk, int index) {
    return load_u16(chunk->items.data + 2 * index);
}

static void print_items(Buffer *out, const Chunk *chunk, bool hexadecimal) {
    for (int i = 0; i < chunk->count; i++) {
        if (i % NUMBERS_A_LINE == 0) buffer_puts(out, "   ");
        buffer_printf(out, hexadecimal ? " %04x" : " %4u", item_at(chunk, i));
        if (i % NUMBERS_A_LINE == NUMBERS_A_LINE - 1 || i == chunk->count - 1) buffer_u8(out, '\n');
    }
}

static void print_commands(Buffer *out, const Chunk *chunk) {
    WordWalk walk = {.chunk = chunk};
    buffer_puts(out, "    word  tick\n");
    while (words_next(&walk)) {
        buffer_printf(out, "   %5d %5" PRId64 "  %08" PRIx32 "  ", walk.word, walk.tick,
                      walk.command.word);
        command_print(out, &walk.command);
        buffer_u8(out, '\n');
    }
    if (words_unread(&walk).size)
        buffer_printf(out, "    // %zu more bytes, too few for a command\n",
                      words_unread(&walk).size);
}

/* A name comes from the file, so it is kept from steering the terminal. */
static void print_name(Buffer *out, const char *name) {
    buffer_puts(out, " \"");
    for (; *name; name++) buffer_u8(out, (unsigned char)*name < ' ' ? '?' : (unsigned char)*name);
    buffer_u8(out, '"');
}

static int count_raw_blocks(const Chunk *chunk) {
    int count = 0;
    for (int i = 0; i < chunk->count; i++) count += chunk->items.data[4 * i] & SPR_BLOCK_IS_RAW;
    return count;
}

static void print_summary(Buffer *out, const ChunkFile *file, const Chunk *chunk) {
    unsigned slot = chunk->slot;
    switch (chunk->kind) {
    case CHUNK_PALETTE: buffer_printf(out, ": %d colours in slot %u", chunk->count, slot); break;
    case CHUNK_TILES: buffer_printf(out, ": %d tiles in set %u", chunk->count, slot); break;
    case CHUNK_COMPRESSED:
        buffer_printf(out, ": %d blocks, compressed but for %d", chunk->count,
                      count_raw_blocks(chunk));
        break;
    case CHUNK_FREE_LIST:
        buffer_printf(out, ": %d free blocks in set %u", chunk->count, slot);
        break;
    case CHUNK_NAMES: buffer_printf(out, ": format %d.%d", file->major, file->minor); break;
    case CHUNK_PAGE:
        buffer_printf(out, chunk->page == NO_PAGE ? ": no page" : ": page %d", chunk->page);
        buffer_printf(out, ", %d blocks of %dx%d in set %u", chunk->count, chunk->width * TILE_SIDE,
                      chunk->height * TILE_SIDE, slot);
        break;
    case CHUNK_ANIMATION:
        buffer_printf(out, ": animation %u", slot);
        if (chunks_animation_name(file, chunk)) print_name(out, chunks_animation_name(file, chunk));
        if (!words_are_ours(file, chunk)) buffer_printf(out, " (%s)", FOREIGN_WORDS);
        break;
    case CHUNK_OTHER: break;
    }
}

static void print_file(Buffer *out, const ChunkFile *file) {
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        buffer_printf(out, "%s at %zu, %zu bytes", chunk->tag, chunk->offset, chunk->payload.size);
        print_summary(out, file, chunk);
        buffer_u8(out, '\n');
        if (chunk->flaw) buffer_printf(out, "    // %s\n", chunk->flaw);
        if (chunk->kind == CHUNK_PALETTE || chunk->kind == CHUNK_PAGE)
            print_items(out, chunk, chunk->kind == CHUNK_PALETTE);
        if (chunk->kind == CHUNK_ANIMATION) print_commands(out, chunk);
    }
    if (file->stray.size)
        buffer_printf(out, "// %zu stray bytes at %zu, which are not a chunk\n", file->stray.size,
                      file->size - file->stray.size);
}

static void write_items(Json *json, const char *key, const Chunk *chunk) {
    json_begin_inline_array(json, key);
    for (int i = 0; i < chunk->count; i++) json_int(json, NULL, item_at(chunk, i));
    json_end(json);
}

static void write_command(Json *json, const WordWalk *walk, Buffer *text) {
    const AnimCommand *command = &walk->command;
    json_begin_inline_object(json, NULL);
    json_int(json, "tick", walk->tick);
    text->size = 0;
    buffer_printf(text, "%08" PRIx32, command->word);
    json_string(json, "word", buffer_text(text));
    json_string(json, "command", command->info ? command->info->name : NULL);
    for (int i = 0; command->info && i < command->operand_count; i++) {
        const OperandInfo *operand = &command->info->operands[i];
        long long value = command->operands[i];
        json_int(json, operand->name, operand->kind == OPERAND_HEX ? (uint32_t)value : value);
    }
    text->size = 0;
    command_print(text, command);
    json_string(json, "text", buffer_text(text));
    json_end(json);
}

static void write_animation(Json *json, const ChunkFile *file, const Chunk *chunk) {
    WordWalk walk = {.chunk = chunk};
    Buffer text = {.arena = json->out->arena};
    json_int(json, "slot", chunk->slot);
    json_string(json, "name", chunks_animation_name(file, chunk));
    json_bool(json, "known_layout", words_are_ours(file, chunk));
    json_begin_array(json, "commands");
    while (words_next(&walk)) write_command(json, &walk, &text);
    json_end(json);
    json_int(json, "ticks", walk.tick);
    json_int(json, "unread_bytes", (long long)words_unread(&walk).size);
}

static void write_contents(Json *json, const ChunkFile *file, const Chunk *chunk) {
    switch (chunk->kind) {
    case CHUNK_PALETTE:
        json_int(json, "slot", chunk->slot);
        write_items(json, "colors", chunk);
        break;
    case CHUNK_TILES:
    case CHUNK_FREE_LIST:
        json_int(json, "set", chunk->slot);
        json_int(json, "count", chunk->count);
        break;
    case CHUNK_COMPRESSED:
        json_int(json, "count", chunk->count);
        json_int(json, "raw_count", count_raw_blocks(chunk));
        break;
    case CHUNK_PAGE:
        if (chunk->page != NO_PAGE) json_int(json, "page", chunk->page);
        json_int(json, "set", chunk->slot);
        json_int(json, "width", chunk->width * TILE_SIDE);
        json_int(json, "height", chunk->height * TILE_SIDE);
        write_items(json, "first_tiles", chunk);
        break;
    case CHUNK_NAMES:
        json_int(json, "major", file->major);
        json_int(json, "minor", file->minor);
        break;
    case CHUNK_ANIMATION: write_animation(json, file, chunk); break;
    case CHUNK_OTHER: break;
    }
}

static void write_file(Buffer *out, const ChunkFile *file) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_int(&json, "file_bytes", (long long)file->size);
    json_begin_array(&json, "chunks");
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        json_begin_object(&json, NULL);
        json_string(&json, "tag", chunk->tag);
        json_int(&json, "offset", (long long)chunk->offset);
        json_int(&json, "size", (long long)chunk->payload.size);
        json_int(&json, "size_field", chunk->declared);
        if (chunk->flaw) json_string(&json, "flaw", chunk->flaw);
        write_contents(&json, file, chunk);
        json_end(&json);
    }
    json_end(&json);
    json_int(&json, "stray_bytes", (long long)file->stray.size);
    json_end(&json);
}

bool inspect_dump(Arena *arena, const char *path, Bytes spr, bool json, Bytes *text,
                  Report *report) {
    ChunkFile file;
    if (!chunks_read(arena, path, spr, &file, report)) return false;
    Buffer out = {.arena = arena};
    (json ? write_file : print_file)(&out, &file);
    *text = buffer_bytes(&out);
    return true;
}
