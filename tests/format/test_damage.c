/* Damaged files are errors, and never a wild access. Most telling under ASan. */
#include "exercise.h"
#include "random_packed.h"
#include "support.h"

#include <string.h>

static Bytes sample(Arena *arena, int seed) {
    if (seed == 4) return stock_file(arena);
    Packed packed = random_packed(arena, seed, RANDOM_SMALL);
    if (seed > 4 && packed.streamed) compress_exactly(arena, &packed);
    return encoded(arena, &packed);
}

static Buffer copy_of(Arena *arena, Bytes spr) {
    Buffer copy = {.arena = arena};
    buffer_append(&copy, spr.data, spr.size);
    return copy;
}

static uint8_t *payload_of(Buffer *file, const char *tag) {
    uint8_t *chunk = file->data;
    while (memcmp(chunk, tag, 4) != 0) chunk += 8 + load_u32(chunk + 4);
    return chunk + 8;
}

static void assert_diagnosis(Arena *arena, Buffer file, SprError error, const char *start,
                             const char *cause) {
    SprFile checked;
    assert_int_equal(spr_open(&checked, file.data, file.size), error);
    Report *report = s2s_report_create();
    assert_null(playback_open(arena, buffer_bytes(&file), "x.spr", report));
    const char *text = s2s_report_message(report, 0)->text;
    if (strncmp(text, "x.spr: ", 7) != 0 || !strstr(text, start) || !strstr(text, cause))
        fail_msg("wanted \"%s\" and \"%s\" in: %s", start, cause, text);
    s2s_report_destroy(report);
}

static void each_fault_names_its_chunk_and_cause(void **state) {
    static const struct {
        const char *tag;
        int offset;
        uint32_t value;
        SprError error;
        const char *cause;
    } faults[] = {
        {"NAME", 0, 0x40003, SPR_ERROR_VERSION,
         "version 3.4 and this release reads up to version 2"},
        {"PIEC", -4, 1 << 30, SPR_ERROR_TRUNCATED, "runs past the end"},
        {"CMAP", 0, 257, SPR_ERROR_CHUNK, "wrong count"},
        {"TILE", 0, 1 << 26, SPR_ERROR_CHUNK, "wrong count"},
        {"HEAD", 4, 300 << 16, SPR_ERROR_CHUNK, "wrong count"},
        {"HEAD", 24, 60000, SPR_ERROR_CHUNK, "wrong count"},
        {"PICT", 0, 0xFFFF01, SPR_ERROR_REFERENCE, "not there"},
        {"LOOK", 4, 0xFFFF01, SPR_ERROR_REFERENCE, "not there"},
        {"PIEC", 4, 99, SPR_ERROR_REFERENCE, "not there"},
        {"ANIM", 0, 7, SPR_ERROR_ANIMATION, "out of order"},
        {"ANIM", 4, 0x02000000, SPR_ERROR_ANIMATION, "empty"},
        {"ANIM", 4, 0x40010063, SPR_ERROR_REFERENCE, "in animation 0, `.p1=99` points at"},
        {"ANIM", 4, 0x41010063, SPR_ERROR_REFERENCE, "`.a1=99`"},
        {"ANIM", 4, 0x44800000, SPR_ERROR_REFERENCE, "`.x128=0`"},
        {"ANIM", 4, 0x20000000, SPR_ERROR_REFERENCE, "`.s0=0000`"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        Buffer file = copy_of(*state, sample(*state, 0));
        store_u32(payload_of(&file, faults[i].tag) + faults[i].offset, faults[i].value);
        assert_diagnosis(*state, file, faults[i].error,
                         arena_printf(*state, "chunk %s, offset ", faults[i].tag), faults[i].cause);
    }
}

static void stock_faults_are_found(void **state) {
    Buffer file = copy_of(*state, stock_file(*state));
    store_u16(payload_of(&file, "BLCK") + 10, 3);
    assert_diagnosis(*state, file, SPR_ERROR_CHUNK, "chunk BLCK, offset 240", "wrong count");
    file = copy_of(*state, stock_file(*state));
    store_u32(payload_of(&file, "ANIM") + 24, 0x20000002);
    assert_diagnosis(*state, file, SPR_ERROR_REFERENCE, "chunk ANIM", "`.s0=0002`");
    store_u32(payload_of(&file, "ANIM") + 8, 0x11000002);
    assert_diagnosis(*state, file, SPR_ERROR_REFERENCE, "chunk ANIM", "`:page0=2`");
}

static void other_files_are_called_that(void **state) {
    Buffer file = {.arena = *state};
    buffer_extend(&file, 0);
    assert_diagnosis(*state, file, SPR_ERROR_MISSING, "not a .spr", "CMAP");
    buffer_puts(&file, "\x89PNG\r\n\x1a\n and so on");
    assert_diagnosis(*state, file, SPR_ERROR_TRUNCATED, "offset 0", "is not a .spr");
}

static void what_a_later_minor_version_adds_is_skipped(void **state) {
    Buffer file = copy_of(*state, sample(*state, 0));
    store_u16(payload_of(&file, "NAME") + 2, 9);
    store_u32(payload_of(&file, "ANIM") + 4, 0x7F000000); /* in place of the body box */
    buffer_append(&file, "WHAT\3\0\0\0abcMORE\0\0\0\0", 19);
    Rect view = {-100, -100, 100, 100};
    assert_same_image(
        playback_render(*state, playing(*state, buffer_bytes(&file)), (Playhead){0}, view),
        playback_render(*state, playing(*state, sample(*state, 0)), (Playhead){0}, view));
    buffer_append(&file, "ANIM\0\0\0\0", 8);
    assert_diagnosis(*state, file, SPR_ERROR_ALIGNMENT, "chunk ANIM", "not aligned");
    SprFile checked;
    assert_int_equal(spr_open(&checked, file.data + 2, file.size - 2), SPR_ERROR_ALIGNMENT);
}

static void a_file_too_large_for_vram_is_an_error(void **state) {
    Packed packed = squares(*state, 8);
    for (int i = 0; i < 64; i++) add_picture(*state, &packed, 64, 64, RED);
    assert_diagnosis(*state, copy_of(*state, encoded(*state, &packed)), SPR_OK, "cannot load",
                     "VRAM");
}

static void cut_and_altered_files_do_no_harm(void **state) {
    uint64_t random = 7;
    int opened_count = 0, tried = 0;
    for (int seed = 0; seed <= 7; seed++) {
        Bytes spr = sample(*state, seed);
        for (size_t size = 0; size < spr.size; size += 3) exercise_player((Bytes){spr.data, size});
        for (int round = 0; round < 400; round++, tried++) {
            Buffer file = copy_of(*state, spr);
            for (int left = random_between(&random, 1, 3); left; left--)
                file.data[random_between(&random, 0, (int)spr.size - 1)] ^=
                    random_between(&random, 1, 255);
            bool opens = exercise_player(buffer_bytes(&file));
            if (round % 4 == 0 && exercise_reader(buffer_bytes(&file))) assert_true(opens);
            opened_count += opens;
        }
    }
    assert_in_range(opened_count, tried / 10, tried - tried / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_fault_names_its_chunk_and_cause),
        ARENA_TEST(stock_faults_are_found),
        ARENA_TEST(other_files_are_called_that),
        ARENA_TEST(what_a_later_minor_version_adds_is_skipped),
        ARENA_TEST(a_file_too_large_for_vram_is_an_error),
        ARENA_TEST(cut_and_altered_files_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
