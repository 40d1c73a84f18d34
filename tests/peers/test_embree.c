/* Rays against Embree, on meshes too large for brute force. */
#include <embree3/rtcore.h>

#include "core/collision/bodies.h"

#define CELLS 120
#define TRIANGLES (2 * CELLS * CELLS)
#define RAYS 50000

static RTCScene scene_of(RTCDevice device, const vl_vec3 *corners) {
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  vec3s *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(vec3s), 3 * (size_t)TRIANGLES);
  uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                              sizeof(uint32_t[3]), (size_t)TRIANGLES);
  for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
    vertices[i] = vl_to_floats(corners[i]);
    indices[i] = i;
  }
  rtcCommitGeometry(mesh);
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcAttachGeometry(scene, mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene);
  return scene;
}

static void compare_rays(vl_world *world, const vl_vec3 *corners) {
  make_mesh(world, corners, TRIANGLES);
  RTCDevice device = rtcNewDevice("threads=1");
  RTCScene scene = scene_of(device, corners);
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  vl_random random = vl_random_seeded(1);
  int hits = 0;
  int disagreements = 0;
  for (int i = 0; i < RAYS; i++) {
    vl_vec3 from = random_vec3(&random, 20);
    vl_vec3 way = vl_random_cone(&random, vl_v3(0, 1, 0), 180);
    struct RTCRayHit theirs = {{(float)from.x, (float)from.y, (float)from.z, 0, (float)way.x,
                                (float)way.y, (float)way.z, 0, 90, UINT32_MAX},
                               {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene, &context, &theirs);
    vl_cast_hit ours = {.distance = 90};
    hits += vl_cast_sphere(world, &(vl_cast){from, way, 90}, &ours);
    disagreements += fabs(ours.distance - theirs.ray.tfar) > 1e-3;
  }
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
  assert_true(hits > RAYS / 4);
  /* In floats, a ray that all but grazes a ridge may pass on its other side. */
  assert_in_range(disagreements, 0, 3);
}

static vl_vec3 *allocate_corners(void) {
  return test_malloc(sizeof(vl_vec3[3 * TRIANGLES]));
}

static void rays_agree_over_terrain(void **state) {
  vl_vec3 *corners = allocate_corners();
  write_terrain(corners, CELLS, 100, 2);
  compare_rays(*state, corners);
  test_free(corners);
}

static void rays_agree_in_a_cave(void **state) {
  vl_vec3 *corners = allocate_corners();
  write_cave(corners, CELLS, 45);
  compare_rays(*state, corners);
  test_free(corners);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      world_test(rays_agree_over_terrain),
      world_test(rays_agree_in_a_cave),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
