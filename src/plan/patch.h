/* Mending a few crowded shots with pictures of their own, which is far quicker than selecting
 * again. */
#ifndef PLAN_PATCH_H
#define PLAN_PATCH_H

#include "plan/menu.h"

/* Takes the matrix from enough parts of each shot that is over a limit, and adds to `bought` the
 * pictures that they then need. Returns false, with nothing changed, if that is no small matter. */
bool patch_shots(Plan *plan, Menu *bought, const Menu *menus);

#endif
