#include "volley/camera.h"

#include "camera/orbit.h"
#include "scene/newest.h"
#include "volley/hash.h"

typedef struct cameras {
  vl_id activated;
  vl_orbit orbit;
} cameras;

static void get_active(const vl_world *world, const void *record, void *value) {
  *(bool *)value = vl_id_equal(vl_active_camera(world), vl_id_of(record));
}

static const vl_limits fov_limits = {0.01, 179};
static const vl_limits lens_length = {1e-6, VL_LARGEST};

static const vl_option options[] = {
    {"object", VL_INCLUDE, offsetof(vl_camera_def, object), .members = vl_space_options,
     .size = sizeof(vl_object_def)},
    {"fov", VL_NUMBER, offsetof(vl_camera_def, lens.fov), .initial.number = 60,
     .limits = &fov_limits, .unit = "degrees", .help = "The vertical field of view."},
    {"near", VL_NUMBER, offsetof(vl_camera_def, lens.near), .initial.number = 0.1,
     .limits = &lens_length, .unit = "m", .help = "Nothing nearer is drawn."},
    {"far", VL_NUMBER, offsetof(vl_camera_def, lens.far), .initial.number = 1000,
     .limits = &lens_length, .unit = "m", .help = "Nothing farther is drawn."},
    {"orthographic", VL_NUMBER, offsetof(vl_camera_def, lens.orthographic),
     .initial.number = VL_NONE, .limits = &lens_length, .flags = VL_OPTIONAL, .unit = "m",
     .help = "The height of a view with no perspective."},
    {"active", VL_BOOLEAN, .flags = VL_READ_ONLY, .get = get_active,
     .help = "Whether this is the camera that is shown."},
    {0},
};

static bool configure(vl_world *world, void *record, const vl_option *changed) {
  (void)changed;
  const vl_lens *lens = &((const vl_camera_def *)record)->lens;
  return lens->far > lens->near ||
         vl_fail(world, "far (%g) must be greater than near (%g)", lens->far, lens->near);
}

static bool tick(vl_world *world, void *state) {
  cameras *all = state;
  if (vl_first_record(world, &vl_camera_type) == NULL) {
    vl_orbit_tick(world, &all->orbit);
  }
  return true;
}

static void hash_cameras(const vl_world *world, const void *state, uint64_t *hash) {
  (void)world;
  const cameras *all = state;
  vl_hash_integer(hash, vl_id_bits(all->activated));
}

const vl_system vl_camera_system = {
    .name = "camera",
    .phase = VL_PHASE_CAMERAS,
    .state_size = sizeof(cameras),
    .tick = tick,
    .hash = hash_cameras,
};

const vl_type vl_camera_type = {
    .name = "camera",
    .help = "A point of view. The last one made is shown, unless another is activated.",
    .options = options,
    .def_size = sizeof(vl_camera_def),
    .record_size = sizeof(vl_camera_def),
    .in_space = true,
    .system = &vl_camera_system,
    .configure = configure,
};

vl_camera_def vl_camera_default_def(void) {
  vl_camera_def def;
  vl_default_def(&vl_camera_type, &def);
  return def;
}

vl_id vl_camera_create(vl_world *world, const vl_camera_def *def) {
  return vl_create(world, &vl_camera_type, def);
}

bool vl_camera_activate(vl_world *world, vl_id camera) {
  if (vl_record_of(world, camera, &vl_camera_type) == NULL) {
    return vl_fail(world, "only a live camera can be activated");
  }
  cameras *all = vl_system_state(world, &vl_camera_system);
  all->activated = camera;
  return true;
}

vl_id vl_active_camera(const vl_world *world) {
  const cameras *all = vl_system_state(world, &vl_camera_system);
  if (all != NULL && vl_alive(world, all->activated)) {
    return all->activated;
  }
  const void *newest = vl_newest_record(world, &vl_camera_type);
  return newest != NULL ? vl_id_of(newest) : vl_no_id();
}

vl_viewpoint vl_camera_viewpoint(const vl_world *world, vl_id camera, double fraction) {
  const vl_camera_def *def = vl_record_of(world, camera, &vl_camera_type);
  if (def == NULL) {
    const cameras *all = vl_system_state(world, &vl_camera_system);
    return vl_orbit_viewpoint(world, all != NULL ? &all->orbit : NULL, fraction);
  }
  return (vl_viewpoint){vl_world_pose_at(world, camera, fraction), def->lens, vl_canvas_of(world)};
}
