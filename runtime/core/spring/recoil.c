#include "spring/recoil.h"

#include "spring/sway.h"
#include "volley/hash.h"

typedef struct recoil {
  vl_recoil_def def;
  vl_sway sway;
  vl_vec3 output_before; /* at the start of the tick that is running or last ran */
  double last_kick;
  int32_t shots;
} recoil;

static vl_sway sway_now(const vl_world *world, const recoil *self) {
  return vl_sway_at(self->sway, &self->def, vl_world_clock(world)->now);
}

static int32_t shots_now(const vl_world *world, const recoil *self) {
  double idle = vl_world_clock(world)->now - self->last_kick;
  return idle > self->def.reset_after + VL_INSTANT ? 0 : self->shots;
}

static void set_sway(vl_world *world, recoil *self, vl_sway sway) {
  bool turns = !vl_same(vl_sway_output(&self->sway), vl_sway_output(&sway));
  self->sway = sway;
  if (turns) {
    vl_mount_moved(world, vl_id_of(self));
  }
}

static void begin(vl_world *world, void *state) {
  (void)state;
  for (recoil *self = vl_first_record(world, &vl_recoil_type); self; self = vl_next_record(self)) {
    self->output_before = vl_sway_output(&self->sway);
  }
}

static bool tick(vl_world *world, void *state) {
  (void)state;
  for (recoil *self = vl_first_record(world, &vl_recoil_type); self; self = vl_next_record(self)) {
    set_sway(world, self, vl_sway_at(self->sway, &self->def, vl_world_clock(world)->end));
  }
  return true;
}

static vl_pose mount(const vl_world *world, const void *record, vl_pose pose, double fraction) {
  (void)world;
  const recoil *self = record;
  vl_vec3 output = vl_sway_output(&self->sway);
  if (fraction < 1) {
    output = vl_mix(self->output_before, output, fraction);
  }
  pose.rotation =
      vl_quat_mul(pose.rotation, vl_quat_from_angles((vl_angles){output.x, output.y, 0}));
  return pose;
}

static void hash_recoil(const vl_world *world, const void *record, uint64_t *hash) {
  const recoil *self = record;
  vl_hash_vec3(hash, self->sway.spring.offset);
  vl_hash_vec3(hash, self->sway.spring.velocity);
  vl_hash_vec3(hash, self->sway.chaser);
  vl_hash_vec3(hash, self->sway.kept);
  vl_hash_vec3(hash, vl_v3(self->sway.spread, self->sway.held_until, self->last_kick));
  vl_hash_integer(hash, (uint64_t)shots_now(world, self));
}

static const vl_system recoil_system = {
    .name = "recoil",
    .phase = VL_PHASE_MOTION,
    .begin = begin,
    .tick = tick,
};

const vl_type vl_recoil_type = {
    .name = "recoil",
    .help =
        "A node whose children turn with each kick, and settle: parent a camera or a gun to it.",
    .options = vl_recoil_options,
    .def_size = sizeof(vl_recoil_def),
    .record_size = sizeof(recoil),
    .in_space = true,
    .system = &recoil_system,
    .mount = mount,
    .hash = hash_recoil,
};

vl_recoil_def vl_recoil_default_def(void) {
  vl_recoil_def def;
  vl_default_def(&vl_recoil_type, &def);
  return def;
}

vl_id vl_recoil_create(vl_world *world, const vl_recoil_def *def) {
  return vl_create(world, &vl_recoil_type, def);
}

vl_recoil_output vl_recoil_output_of(const vl_world *world, vl_id id) {
  const recoil *self = vl_record_of(world, id, &vl_recoil_type);
  if (self == NULL) {
    return (vl_recoil_output){0};
  }
  vl_sway sway = sway_now(world, self);
  vl_vec3 output = vl_sway_output(&sway);
  return (vl_recoil_output){{output.x, output.y}, sway.spread, shots_now(world, self)};
}

static recoil *live_recoil(vl_world *world, vl_id id) {
  recoil *self = vl_record_of(world, id, &vl_recoil_type);
  if (self == NULL) {
    vl_fail(world, "the object is not a live recoil");
  }
  return self;
}

static vl_kick next_kick(recoil *self, uint32_t shot) {
  const vl_recoil_def *def = &self->def;
  const vl_kick *pattern = def->pattern.items;
  uint32_t count = def->pattern.count;
  if (shot < count || (count > 0 && def->pattern_end == VL_PATTERN_LOOP)) {
    return pattern[shot % count];
  }
  if (count > 0 && def->pattern_end == VL_PATTERN_LAST) {
    return pattern[count - 1];
  }
  vl_kick drawn;
  drawn.yaw = vl_random_range(vl_random_of(self), def->strength.yaw);
  drawn.pitch = vl_random_range(vl_random_of(self), def->strength.pitch);
  return drawn;
}

static vl_sway kicked(vl_sway sway, const vl_recoil_def *def, vl_vec3 kick) {
  bool stacks = vl_recoil_stacks(def);
  double delay = vl_recoil_delay(def);
  vl_vec3 offset = stacks ? vl_add(sway.spring.offset, kick) : kick;
  if (vl_length(offset) > def->max) {
    offset = vl_scale(vl_normalize(offset), def->max);
  }
  sway.spring.offset = offset;
  if (!stacks || delay > 0) {
    sway.spring.velocity = vl_v3(0, 0, 0);
  }
  if (def->follow < VL_INSTANT) {
    sway.chaser = offset;
  }
  sway.held_until = sway.time + delay;
  if (def->bloom.enabled && sway.spread < def->bloom.max) {
    sway.spread = vl_min(sway.spread + def->bloom.per_shot, def->bloom.max);
  }
  return sway;
}

bool vl_recoil_kick(vl_world *world, vl_id id, const vl_kick *given, double scale, vl_kick *taken) {
  static const vl_option scale_row = {"scale", VL_NUMBER};
  recoil *self = live_recoil(world, id);
  if (self == NULL || !vl_value_check(world, &scale_row, &scale) ||
      (given != NULL && !vl_value_check(world, &vl_kick_option, given))) {
    return false;
  }
  int32_t shot = shots_now(world, self);
  vl_kick kick = given != NULL ? *given : next_kick(self, (uint32_t)shot);
  kick = (vl_kick){scale * kick.yaw, scale * kick.pitch};
  set_sway(world, self, kicked(sway_now(world, self), &self->def, vl_v3(kick.yaw, kick.pitch, 0)));
  self->shots = shot + (shot < INT32_MAX);
  self->last_kick = self->sway.time;
  if (taken != NULL) {
    *taken = kick;
  }
  return true;
}

/* The share of a displacement that a change of aim works against. */
static double share_opposed(double displacement, double change) {
  return displacement * change < 0 ? vl_min(-change / displacement, 1) : 0;
}

bool vl_recoil_compensate(vl_world *world, vl_id id, vl_kick change) {
  recoil *self = live_recoil(world, id);
  if (self == NULL || !vl_value_check(world, &vl_kick_option, &change)) {
    return false;
  }
  vl_sway sway = sway_now(world, self);
  vl_spring_state *spring = &sway.spring;
  vl_vec3 share = vl_v3(share_opposed(spring->offset.x, change.yaw),
                        share_opposed(spring->offset.y, change.pitch), 0);
  vl_vec3 opposed = vl_mul(spring->offset, share);
  spring->offset = vl_sub(spring->offset, opposed);
  spring->velocity = vl_sub(spring->velocity, vl_mul(spring->velocity, share));
  sway.chaser = vl_sub(sway.chaser, opposed);
  sway.kept = vl_add(sway.kept, opposed);
  set_sway(world, self, sway);
  return true;
}

bool vl_recoil_rebase(vl_world *world, vl_id id, vl_kick *kept) {
  recoil *self = live_recoil(world, id);
  if (self == NULL) {
    return false;
  }
  vl_sway sway = self->sway;
  *kept = (vl_kick){sway.kept.x, sway.kept.y};
  sway.kept = vl_v3(0, 0, 0);
  set_sway(world, self, sway);
  return true;
}

bool vl_recoil_reset(vl_world *world, vl_id id) {
  recoil *self = live_recoil(world, id);
  if (self == NULL) {
    return false;
  }
  set_sway(world, self, (vl_sway){0});
  self->shots = 0;
  return true;
}
