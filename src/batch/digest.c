#include "batch/digest.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/paths.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { LARGEST_FILE = 512 * 1024 * 1024 };

Digest digest_bytes(Bytes bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data ? bytes.data : (const uint8_t *)"", bytes.size);
    return (Digest){hash.low64, hash.high64};
}

/* A build may write into the folders that it reads, and that must not look like a change. */
static bool could_be_art(const char *name) {
    static const char *const outputs[] = {".spr", ".h", ".c", ".cmd", ".d"};
    for (int i = 0; i < COUNT_OF(outputs); i++)
        if (path_has_extension(name, outputs[i])) return false;
    return *name != '.';
}

Digest digest_path(Arena *arena, const char *path) {
    Arena *scratch = arena_child(arena);
    Digest digest = {0};
    Bytes contents = {0};
    Names names = {0};
    if (!file_try_read(scratch, path, LARGEST_FILE, &contents)) {
        digest = digest_bytes(contents);
    } else if (!path_list_folder(scratch, path, &names)) {
        Buffer listing = {.arena = scratch};
        for (int i = 0; i < names.count; i++)
            if (could_be_art(names.items[i])) buffer_printf(&listing, "%s/", names.items[i]);
        digest = digest_bytes(buffer_bytes(&listing));
    }
    arena_destroy(scratch);
    return digest;
}

bool digest_tool(Arena *arena, Digest *digest) {
    *digest = digest_path(arena, system_own_file(arena));
    return !digest_equal(*digest, (Digest){0});
}
