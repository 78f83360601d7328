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
