/* `split` and `merge`. Each test runs in an empty folder of its own. */
#include "figures.h"

#include "base/file.h"
#include "exporters/spr/spr.h"
#include "inspect/chunk_folder.h"
#include "inspect/inspect.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[32];

static int enter_folder(void **state) {
    snprintf(folder, sizeof folder, "merge-test-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || studio_open(state);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int leave_folder(void **state) {
    return studio_close(state) || chdir("..") ||
           nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#define FOLDER_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

static void split(Studio *studio, Bytes spr, const char *into) {
    assert_true(inspect_split(studio->arena, "f.spr", spr, into, studio->report));
}

static Bytes merged(Studio *studio, const char *from) {
    Bytes spr = {0};
    assert_true(inspect_merge(studio->arena, from, &spr, studio->report));
    return spr;
}

static void assert_refused(Studio *studio, const char *from, const char *message) {
    Bytes spr;
    assert_false(inspect_merge(studio->arena, from, &spr, studio->report));
    assert_reported(studio->report, S2S_ERROR, message);
}

static const char *chunk_path(Studio *studio, const char *in, const char *label) {
    ChunkEntries entries;
    assert_true(chunk_folder_list(studio->arena, in, &entries, studio->report));
    for (int i = 0; i < entries.count; i++)
        if (strstr(entries.items[i].name, label)) return entries.items[i].path;
    fail_msg("%s has no %s", in, label);
    return "";
}

static void swap_in(Studio *studio, const char *from, const char *to, const char *label) {
    assert_int_equal(rename(chunk_path(studio, from, label), chunk_path(studio, to, label)), 0);
}

static void every_byte_comes_back_wherever_the_file_ends(void **state) {
    Studio *studio = *state;
    Bytes whole = foreign_file(studio->arena, true);
    for (size_t size = whole.size; size >= 8; size -= size > 1130 ? 1 : 53) {
        const char *into = arena_printf(studio->arena, "cut/%zu/", size);
        split(studio, (Bytes){whole.data, size}, into);
        assert_same_bytes(merged(studio, into), (Bytes){whole.data, size});
        if (size < 53) break;
    }
    assert_contains(chunk_path(studio, "cut/1205", "004"), "/004-o_d_.chunk");
}

static void an_animation_is_swapped_for_an_older_one(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "../walk", 3, 12, 12);
    Bytes older = stock_file(studio);
    split(studio, older, "old");
    add_hold(studio, 4, (PackedPart[]){part_at(1, 5, 5)}, 1);
    split(studio, stock_file(studio), "new");
    assert_true(merged(studio, "new").size > older.size);
    swap_in(studio, "old", "new", "ANIM-___walk");
    assert_same_bytes(merged(studio, "new"), older);
    assert_int_equal(s2s_report_count(studio->report), 0);
}

static void a_missing_block_or_page_is_refused(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "walk", 2, 12, 12);
    split(studio, stock_file(studio), "few");
    add_hold(studio, 2, (PackedPart[]){part_at(add_blob(studio, 12, 12), -6, -12)}, 1);
    split(studio, stock_file(studio), "more");
    swap_in(studio, "more", "few", "ANIM");
    assert_refused(studio, "few",
                   "few/004-ANIM-walk.chunk: word 9 (20000002, .s0=0002): block 2 is not there");
    swap_in(studio, "few", "more", "BLCK");
    assert_int_equal(remove(chunk_path(studio, "few", "TILE")), 0);
    assert_refused(studio, "few", "page 0 is not there");
}

static void a_missing_picture_is_refused_whatever_else_is_there(void **state) {
    Studio *studio = *state;
    Bytes spr;
    studio->baked.boundary = 128;
    add_flip_book(studio, "walk", 1, 12, 12);
    assert_true(encode_spr(studio->arena, &studio->baked, &spr, studio->report));
    split(studio, spr, "few");
    assert_same_bytes(merged(studio, "few"), spr);
    add_hold(studio, 2, (PackedPart[]){part_at(add_blob(studio, 12, 12), 0, 0)}, 1);
    assert_true(encode_spr(studio->arena, &studio->baked, &spr, studio->report));
    split(studio, spr, "more");
    swap_in(studio, "more", "few", "ANIM");
    Bytes odd = {(const uint8_t *)"NOTE\1\0\0\0!", 9};
    assert_true(file_write(studio->arena, "few/900-NOTE.chunk", odd, studio->report));
    assert_refused(studio, "few", "-ANIM-walk.chunk: word ");
}

static void an_older_split_is_set_aside(void **state) {
    Studio *studio = *state;
    Bytes first = foreign_file(studio->arena, true), second = foreign_file(studio->arena, false);
    split(studio, first, "parts");
    assert_true(file_write(studio->arena, "parts/notes.txt", first, studio->report));
    split(studio, first, "parts/");
    assert_int_not_equal(access("parts/older-1", F_OK), 0);
    split(studio, second, "parts");
    split(studio, first, "parts");
    assert_reported(studio->report, S2S_NOTE, "now in parts/older-2");
    assert_same_bytes(merged(studio, "parts"), first);
    assert_same_bytes(merged(studio, "parts/older-1"), first);
    assert_same_bytes(merged(studio, "parts/older-2"), second);
    assert_int_equal(access("parts/notes.txt", F_OK), 0);
}

static void a_disordered_folder_is_refused(void **state) {
    Studio *studio = *state;
    assert_refused(studio, "absent", "absent: cannot read the folder");
    assert_refused(studio, ".", "it has no chunk files");
    split(studio, foreign_file(studio->arena, true), "parts");
    assert_int_equal(link("parts/002-VILE.chunk", "parts/2-copy.chunk"), 0);
    assert_refused(studio, "parts", "002-VILE.chunk has the same number");
    assert_int_equal(remove("parts/2-copy.chunk"), 0);
    assert_int_equal(truncate("parts/002-VILE.chunk", 100), 0);
    assert_refused(studio, "parts", "002-VILE.chunk: it is not a whole chunk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(every_byte_comes_back_wherever_the_file_ends),
        FOLDER_TEST(an_animation_is_swapped_for_an_older_one),
        FOLDER_TEST(a_missing_block_or_page_is_refused),
        FOLDER_TEST(a_missing_picture_is_refused_whatever_else_is_there),
        FOLDER_TEST(an_older_split_is_set_aside),
        FOLDER_TEST(a_disordered_folder_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
