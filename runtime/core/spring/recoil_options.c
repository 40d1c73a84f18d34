#include "spring/recoil.h"

bool vl_recoil_stacks(const vl_recoil_def *def) {
  return def->stack < 0 ? def->pattern.count > 0 : def->stack > 0;
}

double vl_recoil_delay(const vl_recoil_def *def) {
  if (isnan(def->recovery_delay)) {
    return def->pattern.count > 0 ? 0.15 : 0;
  }
  return def->recovery_delay;
}

static void get_stack(const vl_world *world, const void *record, void *value) {
  (void)world;
  *(int8_t *)value = vl_recoil_stacks(record) ? 1 : 0;
}

static void get_delay(const vl_world *world, const void *record, void *value) {
  (void)world;
  *(double *)value = vl_recoil_delay(record);
}

static void get_yaw(const vl_world *world, const void *record, void *value) {
  *(double *)value = vl_recoil_output_of(world, vl_id_of(record)).angles.yaw;
}

static void get_pitch(const vl_world *world, const void *record, void *value) {
  *(double *)value = vl_recoil_output_of(world, vl_id_of(record)).angles.pitch;
}

static void get_spread(const vl_world *world, const void *record, void *value) {
  *(double *)value = vl_recoil_output_of(world, vl_id_of(record)).spread;
}

static void get_shots(const vl_world *world, const void *record, void *value) {
  *(int32_t *)value = vl_recoil_output_of(world, vl_id_of(record)).shots;
}

static const vl_option kick_members[] = {
    {"yaw", VL_NUMBER, offsetof(vl_kick, yaw), .unit = "degrees", .help = "To the right."},
    {"pitch", VL_NUMBER, offsetof(vl_kick, pitch), .unit = "degrees", .help = "Upward."},
    {0},
};

const vl_option vl_kick_option = {"kick", VL_GROUP, .members = kick_members,
                                  .size = sizeof(vl_kick), .shape = "Kick"};

static const vl_option strength_members[] = {
    {"yaw", VL_RANGE, offsetof(vl_kick_ranges, yaw), .initial.range = {-3, 3}, .unit = "degrees",
     .help = "To the right."},
    {"pitch", VL_RANGE, offsetof(vl_kick_ranges, pitch), .initial.range = {0, 20},
     .unit = "degrees", .help = "Upward."},
    {0},
};

static const vl_option bloom_members[] = {
    {"per_shot", VL_NUMBER, offsetof(vl_bloom, per_shot), .initial.number = 0.5,
     .limits = &vl_not_negative, .unit = "degrees", .help = "What each kick adds to `spread`."},
    {"max", VL_NUMBER, offsetof(vl_bloom, max), .initial.number = 5, .limits = &vl_not_negative,
     .unit = "degrees", .help = "The most that `spread` grows to."},
    {"recovery", VL_NUMBER, offsetof(vl_bloom, recovery), .initial.number = 4,
     .limits = &vl_not_negative, .unit = "degrees/s",
     .help = "How fast `spread` cools, once `recovery_delay` has passed."},
    {0},
};

static const char *const pattern_ends[] = {"last", "loop", "random", NULL};

const vl_option vl_recoil_options[] = {
    {"object", VL_INCLUDE, .members = vl_space_options, .size = sizeof(vl_object_def)},
    {"strength", VL_GROUP, offsetof(vl_recoil_def, strength), .members = strength_members,
     .size = sizeof(vl_kick_ranges), .shape = "KickRanges",
     .help = "The ranges that a random kick is drawn from."},
    {"pattern", VL_LIST, offsetof(vl_recoil_def, pattern), .element = &vl_kick_option,
     .flags = VL_OPTIONAL, .help = "In place of `strength`: the kick of each shot in turn."},
    {"pattern_end", VL_CHOICE, offsetof(vl_recoil_def, pattern_end), .choices = pattern_ends,
     .help =
         "After the pattern: its last kick again, the pattern again, or kicks from `strength`."},
    {"frequency", VL_NUMBER, offsetof(vl_recoil_def, tuning.frequency), .initial.number = 3.135,
     .limits = &vl_not_negative, .unit = "Hz", .help = "Of the spring that brings it back."},
    {"damping", VL_NUMBER, offsetof(vl_recoil_def, tuning.damping), .initial.number = 0.648,
     .limits = &vl_not_negative, .help = "That spring's damping ratio; 1 is critical."},
    {"follow", VL_NUMBER, offsetof(vl_recoil_def, follow), .initial.number = 0.01,
     .limits = &vl_not_negative, .unit = "s",
     .help = "The half-life of the output's chase of the spring; 0 is rigid."},
    {"stack", VL_BOOLEAN, offsetof(vl_recoil_def, stack), .initial.integer = -1,
     .flags = VL_OPTIONAL, .get = get_stack,
     .help = "Whether a kick adds to the displacement or replaces it; by default, only a "
             "pattern's add."},
    {"max", VL_NUMBER, offsetof(vl_recoil_def, max), .initial.number = VL_NONE,
     .limits = &vl_not_negative, .flags = VL_OPTIONAL | VL_ENDLESS, .unit = "degrees",
     .help = "The largest displacement that kicks build up."},
    {"recovery_delay", VL_NUMBER, offsetof(vl_recoil_def, recovery_delay),
     .initial.number = VL_NONE, .limits = &vl_not_negative, .flags = VL_OPTIONAL, .get = get_delay,
     .unit = "s", .help = "The hold after a kick; by default 0, or 0.15 with a pattern."},
    {"reset_after", VL_NUMBER, offsetof(vl_recoil_def, reset_after), .initial.number = 0.4,
     .limits = &vl_not_negative, .flags = VL_ENDLESS, .unit = "s",
     .help = "The idle time that restarts the pattern."},
    {"bloom", VL_GROUP, offsetof(vl_recoil_def, bloom), .members = bloom_members,
     .size = sizeof(vl_bloom), .shape = "Bloom", .flags = VL_SWITCH,
     .help = "Makes `spread` grow with sustained fire, and cool."},
    {"yaw", VL_NUMBER, .flags = VL_READ_ONLY, .get = get_yaw, .unit = "degrees",
     .help = "How far its children are turned to the right."},
    {"pitch", VL_NUMBER, .flags = VL_READ_ONLY, .get = get_pitch, .unit = "degrees",
     .help = "How far its children are turned up."},
    {"spread", VL_NUMBER, .flags = VL_READ_ONLY, .get = get_spread, .unit = "degrees",
     .help = "The bloom, for a cannon's `spread` or a crosshair."},
    {"shots", VL_INTEGER, .flags = VL_READ_ONLY, .get = get_shots,
     .help = "How many kicks it has had since the pattern last started."},
    {0},
};
