#include "importers/text/signature.h"

#include "base/maths.h"

#include <string.h>

static const char unpack[] = "unpack it first";

static const struct {
    const char *start;
    Signature signature;
} signatures[] = {
    {"PK\3\4", {"a zip archive", unpack}},
    {"PK\5\6", {"an empty zip archive", NULL}},
    {"7z\xBC\xAF", {"a 7z archive", unpack}},
    {"Rar!", {"a RAR archive", unpack}},
    {"\x1F\x8B\x08", {"a gzip archive", unpack}},
    {"version https://git-lfs", {"a Git LFS pointer", "run `git lfs pull`"}},
    {"\x89PNG", {"a PNG", NULL}},
    {"GIF8", {"a GIF", NULL}},
    {"\xFF\xD8\xFF\xE0", {"a JPEG", NULL}},
    {"\xFF\xD8\xFF\xE1", {"a JPEG", NULL}},
    {"8BPS", {"a Photoshop document", NULL}},
    {"ASEF", {"an Adobe swatch exchange file", NULL}},
    {"RLCN", {"a Nitro NCLR palette", NULL}},
    {"RIFF", {"a RIFF file", NULL}},
    {"<?xml", {"XML", NULL}},
};

bool signature_at(Bytes contents, size_t offset, const char *text) {
    size_t length = strlen(text);
    return contents.size >= offset + length && !memcmp(contents.data + offset, text, length);
}

const Signature *signature_find(Bytes contents) {
    static const Signature aseprite = {"an Aseprite file", NULL};
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (signature_at(contents, 0, signatures[i].start)) return &signatures[i].signature;
    bool is_aseprite =
        signature_at(contents, 4, "\xE0\xA5") && load_u32(contents.data) == contents.size;
    return is_aseprite ? &aseprite : NULL;
}
