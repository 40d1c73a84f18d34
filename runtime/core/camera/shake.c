#include "camera/shake.h"

#include "volley/hash.h"

static const double degrees_a_metre = 15;
/* A shake ends when this share of it is left. */
static const double spent = 1e-4;

static const vl_limits frequency_limits = {0, 1000, .excludes_min = true};

static const vl_option members[] = {
    {"amplitude", VL_NUMBER, offsetof(vl_shake, amplitude), .initial.number = 0.1,
     .limits = &vl_not_negative, .unit = "m", .help = "The most that it moves along each axis."},
    {"angle", VL_NUMBER, offsetof(vl_shake, angle), .initial.number = VL_NONE,
     .limits = &vl_not_negative, .flags = VL_OPTIONAL, .unit = "degrees",
     .help = "The most that it turns about each axis; by default 15 for each metre of amplitude."},
    {"frequency", VL_NUMBER, offsetof(vl_shake, frequency), .initial.number = 12,
     .limits = &frequency_limits, .unit = "Hz", .help = "How often it swings to and fro."},
    {"decay", VL_NUMBER, offsetof(vl_shake, decay), .initial.number = 0.15, .limits = &vl_positive,
     .flags = VL_ENDLESS, .unit = "s", .help = "The time in which it falls to half."},
    {"source", VL_VECTOR, offsetof(vl_shake, source), .initial.vector = {VL_NONE},
     .flags = VL_OPTIONAL, .unit = "m", .help = "A point in the world that it weakens away from."},
    {"falloff", VL_NUMBER, offsetof(vl_shake, falloff), .initial.number = 30,
     .limits = &vl_positive, .unit = "m",
     .help = "The distance from `source` at which nothing is felt."},
    {0},
};

const vl_option vl_shake_option = {"options", VL_GROUP, .members = members,
                                   .size = sizeof(vl_shake), .shape = "Shake"};

vl_shake vl_shake_default(void) {
  vl_shake shake;
  vl_value_default(&vl_shake_option, &shake);
  return shake;
}

static double smooth_step(double t) {
  return t * t * (3 - 2 * t);
}

static double share_left(const vl_tremor *tremor, double time) {
  return vl_spring_step_of(tremor->fading, vl_max(time - tremor->start, 0)).offset_from_offset;
}

static double strength_of(const vl_tremor *tremor, double time) {
  return share_left(tremor, time) * (tremor->amplitude + tremor->angle / degrees_a_metre);
}

void vl_shakes_add(vl_shakes *shakes, const vl_shake *shake, double distance, double time,
                   uint64_t key) {
  double felt = smooth_step(vl_max(1 - distance / shake->falloff, 0));
  double angle = isnan(shake->angle) ? degrees_a_metre * shake->amplitude : shake->angle;
  vl_tremor tremor = {time,
                      felt * shake->amplitude,
                      felt * angle,
                      shake->frequency,
                      vl_spring_of_half_life(shake->decay, 1),
                      key};
  if (strength_of(&tremor, time) == 0) {
    return;
  }
  if (shakes->count < VL_MAX_SHAKES) {
    shakes->tremors[shakes->count++] = tremor;
    return;
  }
  vl_tremor *weakest = &tremor;
  for (int i = 0; i < shakes->count; i++) {
    if (strength_of(&shakes->tremors[i], time) < strength_of(weakest, time)) {
      weakest = &shakes->tremors[i];
    }
  }
  *weakest = tremor;
}

void vl_shakes_drop_spent(vl_shakes *shakes, double time) {
  int kept = 0;
  for (int i = 0; i < shakes->count; i++) {
    if (share_left(&shakes->tremors[i], time) > spent) {
      shakes->tremors[kept++] = shakes->tremors[i];
    }
  }
  shakes->count = kept;
}

/* Peaks alternate in sign, so that every shake is felt, and the first is 0, so that none jumps. */
static double peak(uint64_t key, double index) {
  if (index == 0) {
    return 0;
  }
  uint32_t whole = (uint32_t)fmod(index, 0x1p32);
  double size = 0.25 + 0.75 * vl_random_lane(key, whole);
  return (whole + key) % 2 == 0 ? size : -size;
}

/* From -1 to 1. Each channel has a pace of its own, or the camera would rock along one line. */
static double noise(const vl_tremor *tremor, int channel, double time) {
  uint64_t key = vl_scramble(tremor->key + (uint64_t)channel);
  double pace = 2 * tremor->frequency * (0.8 + 0.4 * vl_random_lane(key, 0));
  double place = pace * vl_max(time - tremor->start, 0);
  double index = floor(place);
  return vl_lerp(peak(key, index), peak(key, index + 1), smooth_step(place - index));
}

static vl_vec3 noise3(const vl_tremor *tremor, int first_channel, double time) {
  return vl_v3(noise(tremor, first_channel, time), noise(tremor, first_channel + 1, time),
               noise(tremor, first_channel + 2, time));
}

vl_pose vl_shakes_at(const vl_shakes *shakes, double time) {
  vl_vec3 offset = {0};
  vl_vec3 angles = {0};
  for (int i = 0; i < shakes->count; i++) {
    const vl_tremor *tremor = &shakes->tremors[i];
    double left = share_left(tremor, time);
    offset = vl_add_scaled(offset, noise3(tremor, 0, time), left * tremor->amplitude);
    angles = vl_add_scaled(angles, noise3(tremor, 3, time), left * tremor->angle);
  }
  return (vl_pose){offset, vl_quat_from_angles((vl_angles){angles.x, angles.y, angles.z})};
}

void vl_shakes_hash(const vl_shakes *shakes, uint64_t *hash) {
  for (int i = 0; i < shakes->count; i++) {
    const vl_tremor *tremor = &shakes->tremors[i];
    vl_hash_vec3(hash, vl_v3(tremor->start, tremor->amplitude, tremor->angle));
    vl_hash_vec3(hash, vl_v3(tremor->frequency, tremor->fading.frequency, 0));
    vl_hash_integer(hash, tremor->key);
  }
}
