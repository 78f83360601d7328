/* Stopping long work on request. It unwinds as a shortage of memory does, so nothing leaks, and no
 * function on the way needs to know. */
#ifndef BASE_CANCEL_H
#define BASE_CANCEL_H

#include "base/report.h"

#include <stdatomic.h>

/* As `report_guard`, but once `*requested` is set, the next `cancel_check` inside `work` ends it
 * with an error of kind S2S_KIND_CANCELLED. `requested` may be NULL. */
bool cancel_guard(const atomic_bool *requested, Report *report, bool (*work)(void *context),
                  void *context);

/* Call it wherever an allocation could fail instead. `parallel_for` does before each turn. Once it
 * has unwound it always will, so call it again after a guard that does not pass a failure on. */
void cancel_check(void);

/* Which `cancel_guard` a thread is working under, so that another thread can join it. */
typedef struct CancelScope CancelScope;
CancelScope *cancel_scope(void);
/* Returns the scope that the thread has left. */
CancelScope *cancel_enter(CancelScope *scope);

#endif
