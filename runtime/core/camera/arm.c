#include "camera/arm.h"

#include "volley/hash.h"
#include "volley/scene.h"

static vl_pose mount(const vl_world *world, const void *record, vl_pose pose, double fraction) {
  (void)world;
  vl_arm_stance stance = vl_arm_stance_at(record, fraction);
  vl_arm_path path = vl_arm_path_of(record, &stance, pose);
  return (vl_pose){path.socket, path.rotation};
}

/* Its children turn at once, so that a script can aim and then read the camera's axes. */
static bool configure(vl_world *world, void *record, const vl_option *changed) {
  (void)changed;
  vl_arm *arm = record;
  arm->stance.aim = vl_v3(arm->def.yaw, arm->def.pitch, 0);
  arm->stance.shoulder = arm->def.shoulder;
  if (!arm->has_ticked) {
    arm->stance.shoulder_share = 1;
    arm->stance.length = arm->def.length;
    arm->before = arm->stance;
    arm->status = (vl_spring_arm_status){arm->def.length, arm->def.radius, false};
    arm->last_pull = -INFINITY;
  }
  vl_mount_moved(world, vl_id_of(arm));
  return true;
}

static void begin(vl_world *world, void *state) {
  (void)state;
  for (vl_arm *arm = vl_first_record(world, &vl_spring_arm_type); arm; arm = vl_next_record(arm)) {
    arm->before = arm->stance;
  }
}

static bool tick(vl_world *world, void *state) {
  (void)state;
  for (vl_arm *arm = vl_first_record(world, &vl_spring_arm_type); arm; arm = vl_next_record(arm)) {
    vl_arm_tick(world, arm);
  }
  vl_prepare_queries(world);
  return true;
}

static void hash_arm(const vl_world *world, const void *record, uint64_t *hash) {
  (void)world;
  const vl_arm *arm = record;
  vl_hash_vec3(hash, arm->stance.push);
  vl_hash_vec3(hash, arm->stance.lag);
  vl_hash_vec3(hash, arm->lag_velocity);
  vl_hash_vec3(hash, arm->stance.turn_lag);
  vl_hash_vec3(hash, arm->turn_velocity);
  vl_hash_vec3(hash, vl_v3(arm->stance.length, arm->length_velocity, arm->last_pull));
  vl_hash_vec3(hash, vl_v3(arm->stance.shoulder_share, arm->shoulder_velocity, arm->has_ticked));
}

static void draw(const vl_world *world, const void *record, vl_scene *scene) {
  const vl_arm *arm = record;
  if (!arm->def.debug) {
    return;
  }
  vl_color color =
      arm->status.blocked ? (vl_color){255, 96, 80, 255} : (vl_color){96, 235, 140, 255};
  vl_arm_path path = vl_arm_guarded_path(world, arm, scene->fraction);
  vl_vec3 wanted = vl_add(path.shoulder, vl_rotate(path.rotation, vl_v3(0, 0, arm->def.length)));
  const vl_vec3 joints[4] = {path.pivot, path.shoulder, path.socket, wanted};
  for (int i = 0; i < 3; i++) {
    vl_line line = {vl_to_floats(joints[i]), vl_to_floats(joints[i + 1]),
                    vl_color_faded(color, i < 2 ? 1 : 0.35)};
    vl_scene_add_line(scene, &line);
  }
  vl_scene_add_wire_sphere(scene, path.pivot, 0.05, color);
  vl_scene_add_wire_sphere(scene, path.socket, path.probe.radius, color);
}

static const vl_system arm_system = {
    .name = "spring_arm",
    .phase = VL_PHASE_CAMERAS,
    .begin = begin,
    .tick = tick,
};

const vl_type vl_spring_arm_type = {
    .name = "spring_arm",
    .help = "Holds a camera behind a pivot, and keeps it out of walls in every frame.",
    .options = vl_spring_arm_options,
    .def_size = sizeof(vl_spring_arm_def),
    .record_size = sizeof(vl_arm),
    .in_space = true,
    .system = &arm_system,
    .configure = configure,
    .mount = mount,
    .hash = hash_arm,
    .draw = draw,
};

vl_spring_arm_def vl_spring_arm_default_def(void) {
  vl_spring_arm_def def;
  vl_default_def(&vl_spring_arm_type, &def);
  return def;
}

vl_id vl_spring_arm_create(vl_world *world, const vl_spring_arm_def *def) {
  return vl_create(world, &vl_spring_arm_type, def);
}

vl_spring_arm_status vl_spring_arm_status_of(const vl_world *world, vl_id id) {
  const vl_arm *arm = vl_record_of(world, id, &vl_spring_arm_type);
  return arm != NULL ? arm->status : (vl_spring_arm_status){0};
}

vl_pose vl_spring_arm_socket(const vl_world *world, vl_id id, double fraction) {
  const vl_arm *arm = vl_record_of(world, id, &vl_spring_arm_type);
  vl_pose pose = vl_world_pose_at(world, id, fraction);
  return arm != NULL ? mount(world, arm, pose, vl_max(fraction, 0)) : pose;
}
