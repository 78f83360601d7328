/* Outputs that are links, pipes or open streams, and the permissions of replaced files. */
#include "robot.h"

#include "base/maths.h"

#define CONVERT "scml2spr convert robot.scml -q "

static void convert_plainly(void) {
    write_usual_robot();
    succeed(CONVERT "-o good.spr");
}

static void an_open_stream_keeps_what_it_holds(void **state) {
    (void)state;
    if (under_wine()) skip(); /* it hides Unix links */
    static const char *const outputs[] = {"/dev/stdout", "link", "/dev/fd/1", "/dev/fd/7 7>&1"};
    convert_plainly();
    succeed("ln -s /dev/stdout link && (echo old; cat good.spr; echo end) >wanted");
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = outputs[i];
        succeed(
            FORMAT("echo old >log && (" CONVERT "-o %s; echo end) >>log && cmp log wanted", path));
        succeed(FORMAT("(echo old; " CONVERT "-o %s; echo end) >log && cmp log wanted", path));
        succeed(FORMAT(CONVERT "-o %s | cmp - good.spr", path));
    }
    succeed("cp good.spr log && " CONVERT "-o link >>log && cat good.spr good.spr | cmp - log");
    refuse(1, CONVERT "-o link >>robot.scml", "would replace the input");
    refuse(1, CONVERT "-o /dev/stdin <log", "cannot write it");
}

static void a_pipe_stays_a_pipe(void **state) {
    (void)state;
    convert_plainly();
    succeed("mkfifo pipe && ln -s pipe link");
    succeed(CONVERT "-o link & timeout 60 cmp pipe good.spr && wait $! && test -p pipe -a -L link");
}

static void a_failure_sends_nothing_down_a_stream(void **state) {
    (void)state;
    write_usual_robot();
    Ran ran = refuse(1, CONVERT "--header /dev/stdout -o none/a.spr", "none/a.spr: cannot write");
    assert_string_equal(ran.out, "");
}

static void links_are_followed_even_to_nothing(void **state) {
    (void)state;
    if (under_wine()) skip(); /* it hides Unix links */
    convert_plainly();
    succeed("mkdir in far && ln -s ../far/next in/link && ln -s new.spr far/next");
    for (int i = 0; i < 2; i++) {
        succeed(CONVERT "-o in/link && test -L in/link -a -L far/next");
        assert_true(same_contents("far/new.spr", "good.spr"));
        write_text("far/new.spr", "old");
    }
    refuse(1, CONVERT "-o far/new.spr --header in/link", "a link to the same file");
    refuse(1, "ln -s loop loop && " CONVERT "-o loop", "loop: cannot write it");
    refuse(1, "ln -s none/a lost && " CONVERT "-o lost", "lost: cannot write it");
    refuse(1, CONVERT "-o none/", "none/: cannot write it");
    succeed("test -L loop -a -L lost -a ! -e none");
}

static void a_replaced_file_keeps_its_permissions(void **state) {
    (void)state;
    if (under_wine()) skip(); /* it hides Unix permissions */
    static const char *const modes[] = {"600", "666", "444", "755"};
    convert_plainly();
    for (int i = 0; i < COUNT_OF(modes); i++) {
        succeed(FORMAT("rm -f a.spr && echo old >a.spr && chmod %s a.spr", modes[i]));
        succeed("umask 027 && " CONVERT "-o a.spr && cmp a.spr good.spr");
        assert_string_equal(succeed("stat --printf %a a.spr").out, modes[i]);
    }
    assert_string_equal(succeed("umask 027 && " CONVERT "-o b && stat --printf %a b").out, "640");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_open_stream_keeps_what_it_holds),    TEST(a_pipe_stays_a_pipe),
        TEST(a_failure_sends_nothing_down_a_stream), TEST(links_are_followed_even_to_nothing),
        TEST(a_replaced_file_keeps_its_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
