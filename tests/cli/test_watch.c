/* --watch. Each edit here replaces one file in one step, so it brings exactly one run. */
#include "manifest.h"

#include "base/system.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000, SEVERAL_PAUSES_MS = 300 };

static pid_t watcher;
static int watcher_stderr;

static void start_watching(const char *words) {
    const char *command = FORMAT("%s; exec scml2spr %s --watch </dev/null", path_setting(), words);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    watcher = fork();
    assert_int_not_equal(watcher, -1);
    if (!watcher) {
        dup2(ends[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(1);
    }
    close(ends[1]);
    watcher_stderr = ends[0];
}

static int stop_watching(void **state) {
    if (watcher > 0) {
        kill(watcher, SIGKILL);
        waitpid(watcher, NULL, 0);
        close(watcher_stderr);
    }
    watcher = 0;
    return leave_folder(state);
}

#define WATCH_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, enter_new_folder, stop_watching)

static bool speaks_within(int milliseconds) {
    return poll(&(struct pollfd){watcher_stderr, POLLIN, 0}, 1, milliseconds) > 0;
}

/* All that it prints, up to the end of the line that has `part`. */
static const char *hear(const char *part) {
    Buffer text = {.arena = test_arena};
    for (char letter = 0; letter != '\n' || !strstr(buffer_text(&text), part);) {
        if (!speaks_within(PATIENCE_MS) || read(watcher_stderr, &letter, 1) != 1)
            fail_msg("wanted \"%s\" after:\n%s", part, buffer_text(&text));
        buffer_append(&text, &letter, 1);
    }
    return buffer_text(&text);
}

/* `outcome` is "done" or "failed". No other run may follow by itself. */
static const char *expect_one_run(const char *outcome) {
    const char *text = hear("; watching for changes");
    expect_text(text, FORMAT("scml2spr: %s; watching", outcome));
    assert_false(speaks_within(SEVERAL_PAUSES_MS));
    return text;
}

static void expect_as_without_watch(const char *path) {
    succeed("scml2spr convert robot.scml -o plain/robot.spr");
    assert_true(same_contents(path, "plain/robot.spr"));
}

static void convert_follows_images_and_survives_a_broken_project(void **state) {
    (void)state;
    write_usual_robot();
    succeed("mkdir plain");
    start_watching("convert robot.scml -o robot.spr --header robot.h");
    expect_one_run("done");
    Bytes first = read_bytes("robot.spr"), project = read_bytes("robot.scml");

    write_bytes("robot.scml", (Bytes){project.data, project.size / 2});
    expect_text(expect_one_run("failed"), "error: robot.scml:");
    assert_true(bytes_equal(read_bytes("robot.spr"), first));
    write_bytes("robot.scml", project);
    expect_one_run("done");

    write_block("robot-body.png", ROBOT_WIDTH, ROBOT_HEIGHT, yellow);
    expect_one_run("done");
    assert_false(bytes_equal(read_bytes("robot.spr"), first));
    expect_as_without_watch("robot.spr");
}

static void what_was_missing_is_noticed_when_it_comes(void **state) {
    (void)state;
    write_usual_robot();
    succeed("mkdir plain aside && mv robot.scml robot-arm.png aside");
    start_watching("convert robot.scml -o robot.spr");
    expect_text(expect_one_run("failed"), "robot.scml");
    assert_int_equal(rename("aside/robot.scml", "robot.scml"), 0);
    expect_text(expect_one_run("failed"), "robot-arm.png");
    assert_int_equal(rename("aside/robot-arm.png", "Robot-Arm.PNG"), 0);
    expect_one_run("done");
    expect_as_without_watch("robot.spr");
}

static void build_notices_a_new_project_and_ignores_its_own_outputs(void **state) {
    (void)state;
    write_usual_robot();
    /* Wine does not know a Unix descriptor for the same file as its path, so there it is hidden. */
    start_watching(
        FORMAT("build . -o data --headers --json >%ssummary.json", under_wine() ? "." : ""));
    expect_one_run("done");
    write_bytes("twin.scml", read_bytes("robot.scml"));
    expect_one_run("done");
    assert_true(exists("data/twin.spr"));
    /* This time the robot's art was read only to check the cache. */
    Bytes before = read_bytes("data/robot.spr");
    write_block("robot-arm.png", 12, 4, yellow);
    expect_one_run("done");
    assert_false(bytes_equal(read_bytes("data/robot.spr"), before));
}

static void deleting_old_frames_is_no_change(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr preview robot.scml --show wave -o frames/");
    start_watching("preview robot.scml --show slide -o frames/");
    expect_one_run("done");
    assert_false(exists(FORMAT("frames/%04d.png", SLIDE_TICKS)));
}

static void a_page_is_told_of_each_run(void **state) {
    (void)state;
    write_usual_robot();
    start_watching("preview robot.scml -o robot.html");
    expect_one_run("done");
    Bytes page = read_bytes("robot.html");
    const char *good = (const char *)read_bytes("robot.html.watch.js").data;
    double revision = number_at(parse_json(strchr(good, '{')), "revision");
    write_text("robot-body.png", "half saved");
    expect_one_run("failed");
    const cJSON *status = parse_json(strchr((char *)read_bytes("robot.html.watch.js").data, '{'));
    assert_true(revision > 0 && number_at(status, "revision") == revision);
    expect_text(text_at(status, "errors/0"), "robot-body.png");
    assert_true(bytes_equal(read_bytes("robot.html"), page));
}

/* Another build's lock makes the run as slow as the test needs. */
static void a_save_restarts_a_run_that_is_under_way(void **state) {
    (void)state;
    if (under_wine()) skip(); /* whose locks are not this system's */
    write_usual_robot();
    write_manifest("'output': 'data', 'assets': [{'project': 'robot.scml'}]");
    succeed("mkdir -p data/.scml2spr-cache");
    int lock = NO_DESCRIPTOR;
    assert_true(system_lock("data/.scml2spr-cache", false, &lock));
    start_watching("build m.json");
    hear("waiting for another build");
    write_manifest("'output': 'data', 'assets': [{'project': 'robot.scml', 'bpp': 4}]");
    assert_null(strstr(hear("waiting for another build"), "cancelled"));
    system_unlock(lock);
    expect_one_run("done");
    assert_int_equal(
        number_at(parse_json(succeed("scml2spr info data/robot.spr --json").out), "bpp"), 4);
}

static void bad_usage_ends_it(void **state) {
    (void)state;
    write_usual_robot();
    refuse(2, "scml2spr preview robot.scml -o nothing --watch", "end -o with");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCH_TEST(convert_follows_images_and_survives_a_broken_project),
        WATCH_TEST(what_was_missing_is_noticed_when_it_comes),
        WATCH_TEST(build_notices_a_new_project_and_ignores_its_own_outputs),
        WATCH_TEST(deleting_old_frames_is_no_change),
        WATCH_TEST(a_page_is_told_of_each_run),
        WATCH_TEST(a_save_restarts_a_run_that_is_under_way),
        WATCH_TEST(bad_usage_ends_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
