/* Files are polled: that works the same on every system and on network drives, and through an
 * editor that saves by renaming. A second thread does it, so a save also stops a run that it has
 * made pointless. */
#include "cli/watch.h"

#include "base/access_log.h"
#include "base/cancel.h"
#include "base/parallel.h"
#include "base/system.h"
#include "cli/terminal.h"
#include "page/page.h"

#include <math.h>

enum {
    MILLISECOND = 1000 * 1000,
    SHORTEST_PAUSE = 50 * MILLISECOND,
    LONGEST_PAUSE = 500 * MILLISECOND
};
/* With thousands of files a pause is longer: this many times as long as it took to look at them. */
enum { PAUSE_RATIO = 5 };

/* One run of the command, and the wait for the next. */
typedef struct {
    Invocation call; /* with an arena and a report of its own */
    bool is_first;
    int64_t last_good;   /* the revision of the last run that succeeded, or 0 */
    atomic_bool is_over; /* an input has changed, or watching is ending */
    bool goes_on;
    Arena *poller_arena;
    int pause; /* the poller's, in nanoseconds */
} Round;

static InputStates pause_and_look(Round *round, Arena *arena) {
    system_sleep(round->pause);
    int64_t start = system_now();
    InputStates states = access_log_states(arena);
    double pause = PAUSE_RATIO * (double)(system_now() - start);
    round->pause = (int)fmin(fmax(pause, SHORTEST_PAUSE), LONGEST_PAUSE);
    return states;
}

/* Ends when an input has changed and then been still for a pause, as a save may be several writes.
 */
static void wait_for_save(void *context) {
    Round *round = context;
    Arena *kept = NULL;
    Bytes changed = {0};
    while (!round->is_over || changed.size) {
        Arena *scratch = arena_child(round->poller_arena);
        InputStates states = pause_and_look(round, scratch);
        if (changed.size && bytes_equal(changed, states.now)) return;
        if (changed.size || !bytes_equal(states.then, states.now)) changed = states.now;
        if (changed.size) round->is_over = true;
        arena_destroy(kept);
        kept = scratch;
    }
}

static void run_poller(void *context) {
    arena_guard(wait_for_save, context); /* short of memory, it runs the command again */
}

static void tell_page(Round *round, bool is_working) {
    Invocation *call = &round->call;
    const char *path = call->settings.outputs.main;
    if (call->command->use != IN_PREVIEW || !page_is_named_by(path)) return;
    PageStatus status = {round->last_good, is_working, call->asset_errors};
    for (size_t i = 0; i < s2s_report_count(call->report); i++)
        *PUSH(call->arena, &status.messages) = *s2s_report_message(call->report, i);
    page_write_status(call->arena, path, &status, call->report);
}

static bool run_command(void *context) {
    Invocation *call = context;
    return call->command->run(call);
}

/* Is false if watching should end. */
static bool run_and_tell(void *context) {
    Round *round = context;
    Invocation *call = &round->call;
    if (!round->is_first) tell_page(round, true);
    call->revision = system_now() / MILLISECOND;
    bool done = cancel_guard(&round->is_over, call->report, run_command, call);
    if (round->is_first && report_first_error(call->report) == S2S_KIND_USAGE) return false;
    if (done) round->last_good = call->revision;
    /* What went wrong was with files that have changed since. */
    if (!done && round->is_over) return true;
    terminal_print_messages(call);
    tell_page(round, false);
    terminal_print_summary(call, done ? "scml2spr: done; watching for changes (Ctrl+C stops)\n"
                                      : "scml2spr: failed; watching for changes (Ctrl+C stops)\n");
    return true;
}

static void run_worker(void *context) {
    Round *round = context;
    round->goes_on = report_guard(round->call.report, run_and_tell, round);
    if (!round->goes_on) round->is_over = true;
}

static bool run_beside_poller(void *context) {
    Round *round = context;
    Invocation *call = &round->call;
    round->poller_arena = arena_child(call->arena);
    access_log_open(call->arena);
    int error = parallel_pair(run_worker, run_poller, round);
    return error ? report_error(call->report, S2S_KIND_IO, NULL, "cannot watch for changes: %s",
                                system_error_text(error))
                 : round->goes_on;
}

static void pass_on_messages(const Invocation *from, Report *to) {
    for (size_t i = from->messages_printed; i < s2s_report_count(from->report); i++) {
        const s2s_message *message = s2s_report_message(from->report, i);
        report_add(to, message->severity, message->kind, NULL, "%s", message->text);
    }
}

/* Each round frees all that it took, so that watching can go on all day. */
bool watch_command(Invocation *call) {
    int64_t last_good = 0;
    for (bool is_first = true, goes_on = true; goes_on; is_first = false) {
        Round round = {*call, is_first, last_good, .pause = SHORTEST_PAUSE};
        round.call.arena = arena_child(call->arena);
        round.call.report = s2s_report_create();
        if (!round.call.report) arena_exhausted();
        goes_on = report_guard(round.call.report, run_beside_poller, &round);
        access_log_close();
        if (!goes_on) pass_on_messages(&round.call, call->report);
        last_good = round.last_good;
        s2s_report_destroy(round.call.report);
        arena_destroy(round.call.arena);
    }
    return false;
}
