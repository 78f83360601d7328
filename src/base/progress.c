#include "base/progress.h"

#include "base/cancel.h"

#include <math.h>

void progress_reach(Progress *progress, double fraction) {
    if (progress) {
        progress->fraction = fmax(progress->fraction, fraction);
        if (progress->notify) progress->notify(progress->context, progress->fraction);
    }
    cancel_check();
}

void progress_advance(Progress *progress, double amount) {
    double left = progress ? 1 - progress->fraction : 0;
    progress_reach(progress, 1 - left / (1 + amount * left));
}
