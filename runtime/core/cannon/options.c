/* The cannon's option table. */
#include "cannon/internal.h"

#define AT(member) offsetof(vl_cannon_def, member)

static const vl_option shot = {"shot", VL_OBJECT, .type = &vl_shot_type};
const vl_event_kind vl_rest_event = {"on_rest", &shot};
const vl_event_kind vl_expire_event = {"on_expire", &shot};

const vl_option vl_air_options[] = {
    {"gravity", VL_VECTOR, offsetof(vl_air, gravity), .initial.vector = {VL_NONE},
     .flags = VL_OPTIONAL, .unit = "m/s^2", .help = "In place of `volley.gravity`."},
    {"drag", VL_NUMBER, offsetof(vl_air, drag), .limits = &(const vl_limits){0, 1000},
     .unit = "1/s", .help = "Acceleration is `gravity - drag * (velocity - wind)`."},
    {"wind", VL_VECTOR, offsetof(vl_air, wind), .unit = "m/s",
     .help = "The velocity of the air. It acts only through `drag`."},
    {0},
};

static vl_vec3 aim_direction(const vl_world *world, const vl_cannon *cannon) {
  vl_quat base = vl_world_pose(world, vl_id_of(cannon)).rotation;
  return vl_cannon_direction(base, vl_cannon_angles(cannon));
}

static void get_aim_direction(const vl_world *world, const void *record, void *value) {
  *(vl_vec3 *)value = aim_direction(world, record);
}

static void get_muzzle(const vl_world *world, const void *record, void *value) {
  const vl_cannon *cannon = record;
  *(vl_vec3 *)value = vl_add_scaled(vl_world_pose(world, vl_id_of(record)).position,
                                    aim_direction(world, cannon), cannon->def.barrel);
}

static const vl_pattern default_pattern = {.count = 1, .burst = 1};
static const vl_filter everything = {.enabled = true};
static const vl_limits endless_count = {0, INFINITY};
static const vl_looks default_looks = {.color = {255, 190, 80, 255},
                                       .size = 1,
                                       .trail = {true, 0.25, 0.16},
                                       .linger = 0.35,
                                       .flash = 0.8};

const vl_option vl_cannon_options[] = {
    {"object", VL_INCLUDE, .members = vl_space_options, .size = sizeof(vl_object_def)},
    {"yaw", VL_NUMBER, AT(yaw), .unit = "degrees",
     .help = "Turns the barrel right on its base. It is kept within `yaw_limits`."},
    {"pitch", VL_NUMBER, AT(pitch), .unit = "degrees",
     .help = "Raises the barrel. It is kept within `pitch_limits`."},
    {"yaw_limits", VL_RANGE, AT(yaw_limits), .initial.range = {VL_NONE}, .flags = VL_OPTIONAL,
     .unit = "degrees", .help = "Without them it turns all the way round."},
    {"pitch_limits", VL_RANGE, AT(pitch_limits), .initial.range = {-90, 90},
     .limits = &(const vl_limits){-180, 180}, .unit = "degrees",
     .help = "The lowest and the highest pitch."},
    {"turn_speed", VL_NUMBER, AT(turn_speed), .initial.number = 90, .limits = &endless_count,
     .flags = VL_ENDLESS, .unit = "degrees/s", .help = "On each axis, for `turn` and `aim`."},
    {"carries", VL_CHOICE, AT(carries),
     .choices = (const char *const[]){"barrel", "turret", "base", NULL},
     .help = "The part that its children move with: yaw and pitch, yaw alone, or neither."},
    {"power", VL_NUMBER, AT(power), .initial.number = 500, .limits = &vl_not_negative,
     .unit = "N s", .help = "An impulse: the muzzle speed is `power / mass`."},
    {"mass", VL_NUMBER, AT(mass), .initial.number = 10, .limits = &vl_positive, .unit = "kg",
     .help = "Of a shell."},
    {"barrel", VL_NUMBER, AT(barrel), .limits = &vl_not_negative, .unit = "m",
     .help = "Shells start this far along the aim, or at the face of a wall in the way."},
    {"inherit_velocity", VL_NUMBER, AT(inherit_velocity), .limits = &vl_zero_to_one,
     .help = "The share of the cannon's own velocity that shells get."},
    {"pattern", VL_INCLUDE, AT(pattern), .members = vl_pattern_options, .size = sizeof(vl_pattern),
     .initial.whole = &default_pattern},
    {"spread", VL_NUMBER, AT(spread), .limits = &(const vl_limits){0, 180}, .unit = "degrees",
     .help = "The half-angle of a cone, drawn evenly over its solid angle."},
    {"radius", VL_NUMBER, AT(radius), .initial.number = 0.1, .limits = &vl_not_negative,
     .unit = "m", .help = "Of a shell; 0 is a ray."},
    {"lifetime", VL_NUMBER, AT(lifetime), .initial.number = 15,
     .limits = &(const vl_limits){0, INFINITY, true}, .flags = VL_ENDLESS, .unit = "s",
     .help = "A shell expires at this age, also if it has come to rest."},
    {"collide", VL_GROUP, AT(collide), .members = vl_filter_options, .size = sizeof(vl_filter),
     .shape = "Filter", .flags = VL_SWITCH | VL_READS_TRUE, .initial.whole = &everything,
     .help = "Whether shells meet solid bodies; or a filter. They never meet their own rig."},
    {"air", VL_INCLUDE, AT(air), .members = vl_air_options, .size = sizeof(vl_air)},
    {"bounces", VL_NUMBER, AT(bounces), .limits = &endless_count, .flags = VL_ENDLESS | VL_WHOLE,
     .help = "The impacts that a shell survives. With `math.huge` it slides, then rests."},
    {"restitution", VL_NUMBER, AT(material.restitution), .initial.number = 0.6,
     .limits = &vl_zero_to_one, .help = "The share of the normal speed that a bounce keeps."},
    {"friction", VL_NUMBER, AT(material.friction), .initial.number = 0.2,
     .limits = &vl_not_negative,
     .help = "Takes up to this times the change in normal speed off the tangent speed."},
    {"pierce", VL_NUMBER, AT(pierce), .limits = &endless_count, .flags = VL_ENDLESS | VL_WHOLE,
     .help = "How many bodies a shell passes through. It never pierces a plane."},
    {"looks", VL_INCLUDE, AT(looks), .members = vl_looks_options, .size = sizeof(vl_looks),
     .initial.whole = &default_looks},
    {"visible", VL_BOOLEAN, AT(visible), .initial.boolean = true,
     .help = "Whether its base and barrel are drawn."},
    {"preview", VL_BOOLEAN, AT(preview), .help = "Draws the predicted path in every frame."},
    {"on_launch", VL_CALLBACK, AT(on_launch), .event = &vl_launch_event,
     .help = "Called with each shell's handle."},
    {"on_hit", VL_CALLBACK, AT(on_hit), .event = &vl_hit_event, .help = "Called for every impact."},
    {"on_rest", VL_CALLBACK, AT(on_rest), .event = &vl_rest_event,
     .help = "Called when a sliding shell stops. It lies there until it expires."},
    {"on_expire", VL_CALLBACK, AT(on_expire), .event = &vl_expire_event,
     .help = "Called when a shell reaches its `lifetime`."},
    {"on_done", VL_CALLBACK, AT(on_done), .event = &vl_done_event,
     .help = "Called after the last shell of one `fire` has ended."},
    {"muzzle", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_muzzle, .unit = "m",
     .help = "The end of the barrel, in the world."},
    {"aim_direction", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_aim_direction,
     .help = "The barrel's direction in the world."},
    {"gun", VL_INCLUDE, offsetof(vl_cannon, gun), .members = vl_gun_fields, .flags = VL_READ_ONLY},
    {0},
};
