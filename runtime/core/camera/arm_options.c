#include "camera/arm.h"

static void get_socket(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = vl_spring_arm_socket(world, vl_id_of(record), 1).position;
}

static const vl_filter all_bodies = {.enabled = true};

const vl_option vl_spring_arm_options[] = {
    {"object", VL_INCLUDE, .members = vl_space_options, .size = sizeof(vl_object_def)},
    {"length", VL_NUMBER, offsetof(vl_spring_arm_def, length), .initial.number = 3,
     .limits = &vl_not_negative, .unit = "m", .help = "How far behind the pivot the socket is."},
    {"yaw", VL_NUMBER, offsetof(vl_spring_arm_def, yaw), .unit = "degrees",
     .help = "Turns the view to the right, about the pivot."},
    {"pitch", VL_NUMBER, offsetof(vl_spring_arm_def, pitch), .unit = "degrees",
     .help = "Turns the view up, about the pivot; below 0 it looks down from above."},
    {"shoulder", VL_VECTOR, offsetof(vl_spring_arm_def, shoulder), .unit = "m",
     .help = "An offset along the view's own axes, which is swept too."},
    {"radius", VL_NUMBER, offsetof(vl_spring_arm_def, radius), .initial.number = 0.25,
     .limits = &vl_not_negative, .unit = "m",
     .help = "Of the probe. It grows, if need be, to hold the near plane of a camera below."},
    {"margin", VL_NUMBER, offsetof(vl_spring_arm_def, margin), .limits = &vl_not_negative,
     .unit = "m", .help = "How much shorter than the probe allows a blocked arm is."},
    {"radius_scale", VL_NUMBER, offsetof(vl_spring_arm_def, radius_scale), .initial.number = 1,
     .limits = &vl_not_negative,
     .help = "Scales the radius that the near plane asks for. Below 1, corners may clip."},
    {"smooth_time", VL_NUMBER, offsetof(vl_spring_arm_def, smooth_time), .initial.number = 0.2,
     .limits = &vl_not_negative, .unit = "s", .help = "Of easing out. It pulls in at once."},
    {"lag", VL_NUMBER, offsetof(vl_spring_arm_def, lag), .limits = &vl_not_negative, .unit = "s",
     .help = "How long the socket trails a moving pivot. A teleport is followed at once."},
    {"turn_lag", VL_NUMBER, offsetof(vl_spring_arm_def, turn_lag), .limits = &vl_not_negative,
     .unit = "s", .help = "Likewise for the rotation that it inherits; not for yaw and pitch."},
    {"inherit_rotation", VL_BOOLEAN, offsetof(vl_spring_arm_def, inherit_rotation),
     .initial.boolean = true, .help = "Whether it turns with its parent."},
    {"collide", VL_GROUP, offsetof(vl_spring_arm_def, collide), .initial.whole = &all_bodies,
     .members = vl_filter_options, .size = sizeof(vl_filter), .shape = "Filter",
     .flags = VL_SWITCH | VL_READS_TRUE,
     .help = "Which solid bodies block it. Its own rig never does."},
    {"ignore_smaller_than", VL_NUMBER, offsetof(vl_spring_arm_def, ignore_smaller_than),
     .limits = &vl_not_negative, .unit = "m",
     .help = "A body whose middle dimension is below this may hide the pivot, but never holds the "
             "camera."},
    {"debug", VL_BOOLEAN, offsetof(vl_spring_arm_def, debug),
     .help = "Draws the arm and its probe: green while it is free, and red while it is blocked."},
    {"socket", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_socket, .unit = "m",
     .help = "Where its children sit, in the world."},
    {"current_length", VL_NUMBER, offsetof(vl_arm, status.current_length), .flags = VL_READ_ONLY,
     .unit = "m", .help = "How far out it is."},
    {"current_radius", VL_NUMBER, offsetof(vl_arm, status.current_radius), .flags = VL_READ_ONLY,
     .unit = "m", .help = "Of the probe, as the cameras below have grown it."},
    {"blocked", VL_BOOLEAN, offsetof(vl_arm, status.blocked), .flags = VL_READ_ONLY,
     .help = "Whether something keeps it from its full length, or from its shoulder."},
    {0},
};
