/* The usual way to fly shells, in C: arrays by field, and one segment for each shell in each tick.
 * It is handed its launches ready made. */
#include <stdlib.h>
#include <string.h>

#include "bullet_peer.h"
#include "embree_peer.h"
#include "stage.h"

#define PACKET 16
#define DT (1.0F / 60)
#define GRAVITY 9.81F

typedef struct flock {
  float position[3][LAUNCHES + PACKET];
  float velocity[3][LAUNCHES + PACKET];
  float step[3][LAUNCHES + PACKET];
  float share[LAUNCHES + PACKET]; /* of the step at which it hits; 1 for a miss */
  int number[LAUNCHES];
  int last_tick[LAUNCHES];
  vec3s packed[LAUNCHES];
  int count;
} flock;

static void add_shell(flock *shells, const launch *launches, int number) {
  vec3s position = vl_to_floats(launches[number].position);
  vec3s velocity = vl_to_floats(launches[number].velocity);
  for (int axis = 0; axis < 3; axis++) {
    shells->position[axis][shells->count] = position.raw[axis];
    shells->velocity[axis][shells->count] = velocity.raw[axis];
  }
  shells->last_tick[shells->count] = launches[number].tick + (int)(LIFETIME * 60) - 1;
  shells->number[shells->count++] = number;
}

static void plan_steps(flock *shells) {
  for (int i = 0; i < shells->count; i++) {
    shells->step[0][i] = shells->velocity[0][i] * DT;
    shells->step[1][i] = (shells->velocity[1][i] - GRAVITY * DT / 2) * DT;
    shells->step[2][i] = shells->velocity[2][i] * DT;
    shells->velocity[1][i] -= GRAVITY * DT;
  }
}

static void cast_rays(flock *shells, RTCScene ground, RTCScene targets) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  for (int first = 0; first < shells->count; first += PACKET) {
    _Alignas(64) int valid[PACKET];
    struct RTCRayHit16 rays;
    float *origins[] = {rays.ray.org_x, rays.ray.org_y, rays.ray.org_z};
    float *directions[] = {rays.ray.dir_x, rays.ray.dir_y, rays.ray.dir_z};
    for (int axis = 0; axis < 3; axis++) {
      memcpy(origins[axis], &shells->position[axis][first], sizeof rays.ray.org_x);
      memcpy(directions[axis], &shells->step[axis][first], sizeof rays.ray.dir_x);
    }
    for (int i = 0; i < PACKET; i++) {
      valid[i] = first + i < shells->count ? -1 : 0;
      rays.ray.tnear[i] = rays.ray.time[i] = 0;
      rays.ray.tfar[i] = 1;
      rays.ray.mask[i] = rays.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
      rays.ray.flags[i] = 0;
    }
    rtcIntersect16(valid, ground, &context, &rays);
    if (targets != NULL) {
      rtcIntersect16(valid, targets, &context, &rays);
    }
    memcpy(&shells->share[first], rays.ray.tfar, sizeof rays.ray.tfar);
  }
}

static void cast_spheres(flock *shells, bullet_level *ground) {
  for (int i = 0; i < shells->count; i++) {
    float from[3];
    float to[3];
    for (int axis = 0; axis < 3; axis++) {
      from[axis] = shells->position[axis][i];
      to[axis] = from[axis] + shells->step[axis][i];
    }
    shells->share[i] = bullet_sweep(ground, from, to);
  }
}

/* Returns the number of hits. */
static int take_steps(flock *shells, launch *launches, int tick) {
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < shells->count; i++) {
      shells->position[axis][i] += shells->step[axis][i] * shells->share[i];
    }
  }
  int hits = 0;
  for (int i = shells->count - 1; i >= 0; i--) {
    if (shells->share[i] == 1 && shells->last_tick[i] > tick) {
      continue;
    }
    if (shells->share[i] < 1) {
      hits++;
      launches[shells->number[i]].theirs =
          vl_v3(shells->position[0][i], shells->position[1][i], shells->position[2][i]);
    }
    int last = --shells->count;
    for (int axis = 0; axis < 3; axis++) {
      shells->position[axis][i] = shells->position[axis][last];
      shells->velocity[axis][i] = shells->velocity[axis][last];
    }
    shells->number[i] = shells->number[last];
    shells->last_tick[i] = shells->last_tick[last];
  }
  for (int i = 0; i < shells->count; i++) {
    shells->packed[i] =
        (vec3s){{shells->position[0][i], shells->position[1][i], shells->position[2][i]}};
  }
  return hits;
}

static RTCScene make_targets(RTCDevice device, int count) {
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
  RTCGeometry spheres = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
  rtcSetNewGeometryBuffer(spheres, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, sizeof(float[4]),
                          (size_t)count);
  rtcAttachGeometry(scene, spheres);
  rtcReleaseGeometry(spheres);
  return scene;
}

/* They stand still through a tick, where they are in its middle. */
static void move_targets(RTCScene scene, const site *sites, int count, int tick) {
  RTCGeometry spheres = rtcGetGeometry(scene, 0);
  float *floats = rtcGetGeometryBufferData(spheres, RTC_BUFFER_TYPE_VERTEX, 0);
  double sway = TARGET_SWAY * sin((tick + 0.5) / 60);
  for (int i = 0; i < count; i++) {
    *floats++ = (float)(sites[i].position.x + cos(i + 1) * sway);
    *floats++ = (float)(sites[i].position.y + TARGET_HEIGHT);
    *floats++ = (float)(sites[i].position.z + sin(i + 1) * sway);
    *floats++ = 1;
  }
  rtcUpdateGeometryBuffer(spheres, RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(spheres);
  rtcCommitScene(scene);
}

timing run_peer(const level *place, const site *sites, const scenario *scene, launch *launches,
                int stride) {
  const vl_model *model = &place->model;
  RTCDevice device = embree_open();
  RTCScene ground = embree_scene(device, model);
  rtcCommitScene(ground);
  RTCScene targets = scene->targets > 0 ? make_targets(device, scene->targets) : NULL;
  bullet_level *bullet =
      bullet_open(model->positions->raw, (int)model->vertex_count, model->indices,
                  (int)model->triangle_count, (float)scene->radius);
  flock *shells = calloc(1, sizeof *shells);
  timing result = {0};
  for (int tick = 0, next = 0; tick < TICKS && shells != NULL; tick++) {
    if (tick == WARM_TICKS) {
      result = (timing){-cpu_seconds(), 0, result.hits};
    }
    result.shell_ticks += shells->count;
    for (; next < LAUNCHES && launches[next].tick == tick; next += stride) {
      add_shell(shells, launches, next);
    }
    plan_steps(shells);
    if (targets != NULL) {
      move_targets(targets, sites, scene->targets, tick);
    }
    if (scene->radius > 0) {
      cast_spheres(shells, bullet);
    } else {
      cast_rays(shells, ground, targets);
    }
    result.hits += take_steps(shells, launches, tick);
  }
  result.seconds += cpu_seconds();
  free(shells);
  bullet_close(bullet);
  if (targets != NULL) {
    rtcReleaseScene(targets);
  }
  rtcReleaseScene(ground);
  rtcReleaseDevice(device);
  return result;
}
