#include "base/cancel.h"

struct CancelScope {
    const atomic_bool *requested;
    atomic_bool obeyed; /* which stands even if the request is taken back */
};

typedef struct {
    CancelScope scope;
    Report *report;
    bool (*work)(void *context);
    void *context;
    bool succeeded;
} Cancellable;

static _Thread_local CancelScope *current;

CancelScope *cancel_scope(void) {
    return current;
}

CancelScope *cancel_enter(CancelScope *scope) {
    CancelScope *left = current;
    current = scope;
    return left;
}

void cancel_check(void) {
    if (!current || !current->requested || !(current->obeyed || *current->requested)) return;
    current->obeyed = true;
    arena_exhausted();
}

static void run_work(void *context) {
    Cancellable *call = context;
    cancel_check();
    call->succeeded = call->work(call->context);
}

static bool run_in_scope(void *context) {
    Cancellable *call = context;
    CancelScope *outer = cancel_enter(&call->scope);
    bool finished = arena_guard(run_work, call);
    cancel_enter(outer);
    if (call->scope.obeyed)
        return report_error(call->report, S2S_KIND_CANCELLED, NULL, "it was cancelled");
    if (!finished) arena_exhausted();
    return call->succeeded;
}

bool cancel_guard(const atomic_bool *requested, Report *report, bool (*work)(void *context),
                  void *context) {
    Cancellable call = {{requested, false}, report, work, context, false};
    return report_guard(report, run_in_scope, &call);
}
