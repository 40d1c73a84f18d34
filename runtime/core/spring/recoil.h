#ifndef VOLLEY_CORE_SPRING_RECOIL_H
#define VOLLEY_CORE_SPRING_RECOIL_H

#include "volley/recoil.h"

extern const vl_option vl_recoil_options[];

/* These two options have defaults that depend on whether there is a pattern. */
bool vl_recoil_stacks(const vl_recoil_def *def);
double vl_recoil_delay(const vl_recoil_def *def);

#endif
