/* The shakes of one camera. Their sum is a closed form of time. */
#ifndef VOLLEY_CORE_CAMERA_SHAKE_H
#define VOLLEY_CORE_CAMERA_SHAKE_H

#include "volley/camera.h"
#include "volley/spring.h"

typedef struct vl_tremor {
  double start;
  double amplitude;
  double angle;
  double frequency;
  vl_spring_tuning fading;
  uint64_t key;
} vl_tremor;

/* All zeros is still. */
typedef struct vl_shakes {
  vl_tremor tremors[VL_MAX_SHAKES];
  int count;
} vl_shakes;

/* `distance` is from the camera to the shake's source. */
void vl_shakes_add(vl_shakes *shakes, const vl_shake *shake, double distance, double time,
                   uint64_t key);
void vl_shakes_drop_spent(vl_shakes *shakes, double time);
/* In the camera's own space. */
vl_pose vl_shakes_at(const vl_shakes *shakes, double time);
void vl_shakes_hash(const vl_shakes *shakes, uint64_t *hash);

#endif
