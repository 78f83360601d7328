/* How far some work has got, as a fraction that only rises. It belongs to one thread. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

typedef struct {
    void (*notify)(void *context, double fraction); /* may be NULL */
    void *context;
    double fraction;
} Progress;

/* Each tells the listener, even if the fraction stays as it was, and then unwinds if the work has
 * been cancelled. `progress` may be NULL. */

void progress_reach(Progress *progress, double fraction);
/* For work of unknown length, which nears 1 ever more slowly. An `amount` of 1 from the start
 * reaches a half, 2 more reach three quarters, and so on. */
void progress_advance(Progress *progress, double amount);

#endif
