core_sources += files('budget.c')
