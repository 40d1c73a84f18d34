/* The motion of a recoil between kicks. Yaw is in x, and pitch in y. */
#ifndef VOLLEY_CORE_SPRING_SWAY_H
#define VOLLEY_CORE_SPRING_SWAY_H

#include "volley/recoil.h"

typedef struct vl_sway {
  double time;
  double held_until;
  vl_spring_state spring;
  vl_vec3 chaser;
  vl_vec3 kept; /* where both come to rest, and what they are measured from */
  double spread;
} vl_sway;

/* The same sway at a later time. */
vl_sway vl_sway_at(vl_sway sway, const vl_recoil_def *def, double time);

static inline vl_vec3 vl_sway_output(const vl_sway *sway) {
  return vl_add(sway->kept, sway->chaser);
}

#endif
