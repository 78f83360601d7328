/* The library's progress, and cancelling. Under AddressSanitizer these also show that nothing
 * leaks, wherever the work stops. */
#include "robot.h"

#include "base/system.h"

#include <pthread.h>
#include <scml2spr/scml2spr.h>

typedef struct {
    s2s_options *options;
    s2s_report *report;
    pthread_t thread;
    int calls, last_call; /* it cancels in that call; 0 for never */
    int rises;
    double fraction;
    bool misbehaved;
} Listener;

static void hear(void *context, double fraction) {
    Listener *listener = context;
    listener->misbehaved |= fraction < listener->fraction || fraction > 1 ||
                            !pthread_equal(pthread_self(), listener->thread);
    listener->rises += fraction > listener->fraction;
    listener->fraction = fraction;
    if (++listener->calls == listener->last_call)
        s2s_options_set_cancelled(listener->options, true);
}

/* `settings` is names and values in turn, and then NULL. */
static void start(Listener *listener, int last_call, const char *const *settings) {
    *listener = (Listener){s2s_options_create(), s2s_report_create(), pthread_self(),
                           .last_call = last_call};
    s2s_options_set_progress(listener->options, hear, listener);
    for (; *settings; settings += 2)
        assert_true(s2s_options_set(listener->options, settings[0], settings[1], listener->report));
}

/* `kind` is that of the only error, if there should be one. */
static void finish(Listener *listener, s2s_kind kind) {
    int errors = 0;
    for (size_t i = 0; i < s2s_report_count(listener->report); i++) {
        const s2s_message *message = s2s_report_message(listener->report, i);
        if (message->severity != S2S_ERROR) continue;
        assert_int_equal(message->kind, kind);
        errors++;
    }
    assert_int_equal(errors, kind != S2S_KIND_NONE);
    assert_false(listener->misbehaved);
    s2s_options_destroy(listener->options);
    s2s_report_destroy(listener->report);
}

static bool converts(const Listener *listener) {
    s2s_project *project = s2s_project_load("robot.scml", NULL, listener->report);
    s2s_sprite *sprite = s2s_convert(project, listener->options, listener->report);
    bool converted = sprite;
    s2s_sprite_destroy(sprite);
    s2s_project_destroy(project);
    return converted;
}

static bool builds(const Listener *listener) {
    s2s_build *build = s2s_build_run("art", listener->options, listener->report);
    bool built = build && !s2s_build_failures(build);
    s2s_build_destroy(build);
    return built;
}

/* Once to its end, which is `kind`, and then cancelled from each call of the listener in turn. */
static void convert_and_cancel(const char *const *settings, s2s_kind kind) {
    Listener listener;
    start(&listener, 0, settings);
    assert_int_equal(converts(&listener), kind == S2S_KIND_NONE);
    assert_true(listener.fraction == 1);
    int calls = listener.calls;
    assert_int_equal(listener.rises, calls - 1); /* so it was not at 1 before the end */
    assert_true(calls > 2);
    finish(&listener, kind);
    /* By its last call, a refusal has given its own error. */
    for (int last = 1; last <= calls - (kind != S2S_KIND_NONE); last += 1 + last / 4) {
        start(&listener, last, settings);
        assert_false(converts(&listener));
        assert_int_equal(listener.calls, last);
        finish(&listener, S2S_KIND_CANCELLED);
    }
}

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void a_conversion_stops_at_any_call_of_its_listener(void **state) {
    (void)state;
    write_usual_robot();
    convert_and_cancel(SETTINGS("scale", "1.5", "jobs", "3", "score", "true"), S2S_KIND_NONE);
    convert_and_cancel(SETTINGS("scale", "1.5", "target", "geds"), S2S_KIND_NONE);
    convert_and_cancel(SETTINGS("scale", "2", "stream", "true", "size", "6"), S2S_KIND_NONE);
}

static void progress_rises_through_the_trials_of_a_refusal(void **state) {
    (void)state;
    write_usual_robot();
    convert_and_cancel(SETTINGS("scale", "3", "line-cycles", "8"), S2S_KIND_BUDGET);
}

static void cancelled_options_can_be_used_again(void **state) {
    (void)state;
    write_usual_robot();
    Listener listener;
    start(&listener, 1, SETTINGS("jobs", "1"));
    assert_false(converts(&listener));
    s2s_options_set_cancelled(listener.options, false);
    listener.fraction = 0;
    assert_true(converts(&listener));
    finish(&listener, S2S_KIND_CANCELLED);
}

static void a_cancelled_build_keeps_what_it_finished(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) write_robot("art", FORMAT("%d", i), ROBOT_HEIGHT, red);
    Listener listener;
    start(&listener, 0, SETTINGS("output", "whole", "jobs", "1"));
    assert_true(builds(&listener));
    assert_true(listener.fraction == 1);
    int calls = listener.calls;
    finish(&listener, S2S_KIND_NONE);

    start(&listener, calls / 2 + 2, SETTINGS("output", "out", "jobs", "1"));
    assert_false(builds(&listener));
    finish(&listener, S2S_KIND_CANCELLED);
    expect_text(succeed("ls out").out, "0.spr\n1.spr\n");
    assert_false(exists("out/3.spr"));

    start(&listener, 0, SETTINGS("output", "out", "jobs", "3"));
    assert_true(builds(&listener));
    finish(&listener, S2S_KIND_NONE);
    succeed("diff -r -x '.*' whole out");
}

static void *cancel_soon(void *options) {
    system_sleep(20000000);
    s2s_options_set_cancelled(options, true);
    return NULL;
}

/* The folder is never given up, so only the cancelling can end this build. */
static void another_thread_cancels_a_build_that_waits(void **state) {
    (void)state;
    write_robot("art", "a", ROBOT_HEIGHT, red);
    succeed("mkdir -p out/.scml2spr-cache");
    int lock = NO_DESCRIPTOR;
    assert_true(system_lock("out/.scml2spr-cache", false, &lock));
    Listener listener;
    start(&listener, 0, SETTINGS("output", "out"));
    pthread_t canceller;
    assert_int_equal(pthread_create(&canceller, NULL, cancel_soon, listener.options), 0);
    assert_false(builds(&listener));
    pthread_join(canceller, NULL);
    system_unlock(lock);
    finish(&listener, S2S_KIND_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_conversion_stops_at_any_call_of_its_listener),
        TEST(progress_rises_through_the_trials_of_a_refusal),
        TEST(cancelled_options_can_be_used_again),
        TEST(a_cancelled_build_keeps_what_it_finished),
        TEST(another_thread_cancels_a_build_that_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
