/* The options that objects share, and the type that has no others. */
#include "volley/type.h"

static vl_pose pose_of(const vl_world *world, const void *record) {
  return vl_world_pose(world, vl_id_of(record));
}

static void get_world_position(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = pose_of(world, record).position;
}
static void get_world_rotation(const vl_world *world, const void *record, void *value) {
  *(vl_quat *)value = pose_of(world, record).rotation;
}
static void get_forward(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = vl_quat_axes(pose_of(world, record).rotation).forward;
}
static void get_right(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = vl_quat_axes(pose_of(world, record).rotation).right;
}
static void get_up(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = vl_quat_axes(pose_of(world, record).rotation).up;
}

const vl_option vl_object_options[] = {
    {"name", VL_TEXT, offsetof(vl_object_def, name),
     .help = "For `volley.find`, and to match the object across reloads."},
    {"owner", VL_OBJECT, offsetof(vl_object_def, owner),
     .help = "An object whose destruction destroys this one too."},
    {0},
};

const vl_option vl_space_options[] = {
    {"object", VL_INCLUDE, .members = vl_object_options, .size = sizeof(vl_object_def)},
    {"parent", VL_OBJECT, offsetof(vl_object_def, parent), .flags = VL_IN_SPACE,
     .help = "The object that this one moves with and is destroyed with."},
    {"position", VL_VECTOR, offsetof(vl_object_def, position), .unit = "m",
     .help = "Local to `parent`, if any. Writing it is motion across this tick."},
    {"rotation", VL_ROTATION, offsetof(vl_object_def, rotation), .initial.rotation.w = 1,
     .help = "Local to `parent`, if any."},
    {"world_position", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_world_position, .unit = "m",
     .help = "The position in the world."},
    {"world_rotation", VL_ROTATION, .flags = VL_READ_ONLY, .get = get_world_rotation,
     .help = "The rotation in the world."},
    {"forward", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_forward,
     .help = "Its -Z axis in the world."},
    {"right", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_right,
     .help = "Its +X axis in the world."},
    {"up", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_up, .help = "Its +Y axis in the world."},
    {0},
};

const vl_type vl_node_type = {
    .name = "node",
    .help = "An object in space with no shape: a pivot, a mount or a marker.",
    .options = vl_space_options,
    .def_size = sizeof(vl_object_def),
    .record_size = sizeof(vl_object_def),
    .in_space = true,
};
