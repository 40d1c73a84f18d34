/* The arm's promise, checked against boxes by plain geometry, with none of the engine's queries. */
#include "core/check.h"
#include "volley/body.h"
#include "volley/camera.h"
#include "volley/recoil.h"
#include "volley/spring_arm.h"

enum {
  BOXES = 70,
  MOVERS = 6,
  TICKS = 300,
  FRAMES = 6
};

static const double thin = 0.3;

typedef struct level {
  vl_world *world;
  vl_random random;
  vl_id boxes[BOXES];
  vl_id player;
  vl_id arm;
  vl_id recoil;
  vl_id camera;
  vl_spring_arm_def arm_def;
  vl_vec3 heading;
  int frames_checked;
  int frames_blocked;
} level;

static double draw(level *self, double min, double max) {
  return vl_random_range(&self->random, (vl_range){min, max});
}

static void add_clutter(level *self) {
  for (int i = 0; i < BOXES; i++) {
    vl_box_def def = vl_box_default_def();
    def.body.object.position = random_vec3(&self->random, 7);
    def.body.object.rotation = i % 2 ? random_quat(&self->random) : vl_quat_identity();
    def.size.x = draw(self, 0.5, 4);
    def.size.y = i % 5 == 0 ? 0.1 : draw(self, 0.5, 3);
    def.size.z = i % 3 == 0 ? draw(self, 0.4, 2) : 0.02;
    self->boxes[i] = vl_box_create(self->world, &def);
  }
}

static void add_rig(level *self, int round) {
  vl_sphere_def player = vl_sphere_default_def();
  player.radius = 0.2;
  self->player = vl_sphere_create(self->world, &player);
  vl_spring_arm_def *arm = &self->arm_def;
  *arm = vl_spring_arm_default_def();
  arm->object.parent = self->player;
  arm->length = draw(self, 1, 7);
  arm->radius = 0.05;
  arm->shoulder = vl_scale(random_vec3(&self->random, 1), round % 2);
  arm->lag = round % 3 ? 0 : 0.2;
  arm->turn_lag = round % 5 ? 0 : 0.2;
  arm->ignore_smaller_than = round % 4 < 2 ? thin : 0;
  self->arm = vl_spring_arm_create(self->world, arm);
  vl_recoil_def recoil = vl_recoil_default_def();
  recoil.object.parent = self->arm;
  self->recoil = vl_recoil_create(self->world, &recoil);
  vl_camera_def camera = vl_camera_default_def();
  camera.object.parent = self->recoil;
  camera.object.position = vl_v3(0, round % 7 ? 0 : 0.05, 0);
  camera.lens.fov = draw(self, 40, 100);
  camera.lens.near = draw(self, 0.05, 0.2);
  self->camera = vl_camera_create(self->world, &camera);
}

static void play_tick(level *self, int tick) {
  vl_world *world = self->world;
  vl_tick_begin(world, NULL);
  for (int i = 0; i < MOVERS; i++) {
    vl_pose pose = vl_world_pose(world, self->boxes[i]);
    pose.position.x += 0.15 * sin(0.05 * tick + i);
    pose.rotation = vl_quat_mul(vl_quat_from_axis(vl_v3(0, 1, 0), i), pose.rotation);
    vl_set_pose(world, self->boxes[i], pose);
  }
  vl_pose pose = vl_world_pose(world, self->player);
  if (tick % 20 == 0) {
    self->heading = vl_add_scaled(random_vec3(&self->random, 0.15), pose.position, -0.015);
    pose.rotation = random_quat(&self->random);
    vl_set_pose(world, self->player, pose);
    vl_recoil_kick(world, self->recoil, NULL, 2, NULL);
    vl_shake shake = vl_shake_default();
    shake.amplitude = draw(self, 0, 1.5);
    vl_camera_shake(world, self->camera, &shake);
  }
  vl_move_result moved;
  assert_true(vl_body_move(world, self->player, self->heading, NULL, &moved));
  double wildness = tick % 9 == 0 ? 170 : 12;
  self->arm_def.yaw += draw(self, -wildness, wildness);
  self->arm_def.pitch += draw(self, -wildness, wildness);
  assert_true(vl_set_def(world, self->arm, &self->arm_def));
  assert_true(vl_tick_simulate(world) && vl_tick_end(world));
}

/* By slabs; both points are in the box's own space. */
static bool segment_meets_box(vl_vec3 from, vl_vec3 to, vl_vec3 size) {
  const double starts[3] = {from.x, from.y, from.z};
  const double ways[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
  const double halves[3] = {size.x / 2, size.y / 2, size.z / 2};
  double enter = 0;
  double leave = 1;
  for (int axis = 0; axis < 3; axis++) {
    double a = (-halves[axis] - starts[axis]) / ways[axis];
    double b = (halves[axis] - starts[axis]) / ways[axis];
    enter = fmax(enter, fmin(a, b));
    leave = fmin(leave, fmax(a, b));
  }
  return enter < leave;
}

static double clearance(const level *self, vl_vec3 point, double fraction) {
  double nearest = INFINITY;
  for (int i = 0; i < BOXES; i++) {
    vl_vec3 at = vl_pose_unapply(vl_world_pose_at(self->world, self->boxes[i], fraction), point);
    vl_vec3 half = vl_scale(vl_body_size(self->world, self->boxes[i]), 0.5);
    vl_vec3 out = vl_v3(fmax(fabs(at.x) - half.x, 0), fmax(fabs(at.y) - half.y, 0),
                        fmax(fabs(at.z) - half.z, 0));
    nearest = fmin(nearest, vl_length(out));
  }
  return nearest;
}

static void check_corner(const level *self, vl_vec3 pivot, vl_vec3 corner, double fraction) {
  for (int i = 0; i < BOXES; i++) {
    vl_pose box = vl_world_pose_at(self->world, self->boxes[i], fraction);
    vl_vec3 size = vl_body_size(self->world, self->boxes[i]);
    bool may_hide = fmax(size.y, size.z) < self->arm_def.ignore_smaller_than;
    vl_vec3 end = vl_pose_unapply(box, corner);
    assert_false(segment_meets_box(may_hide ? end : vl_pose_unapply(box, pivot), end, size));
  }
}

static void check_frame(level *self, double fraction) {
  vl_viewpoint view = vl_camera_viewpoint(self->world, self->camera, fraction);
  vl_spring_arm_status status = vl_spring_arm_status_of(self->world, self->arm);
  vl_vec3 pivot = vl_world_pose_at(self->world, self->arm, fraction).position;
  if (clearance(self, pivot, fraction) < status.current_radius) {
    return;
  }
  self->frames_checked++;
  self->frames_blocked += status.blocked;
  view = vl_viewpoint_widened(&view, (vl_canvas){draw(self, 400, 2560), 720});
  double up = view.lens.near * tan(vl_radians(view.lens.fov / 2));
  double right = up * view.canvas.width / view.canvas.height;
  for (unsigned i = 0; i < 4; i++) {
    vl_vec3 corner = vl_v3(i & 1U ? right : -right, i & 2U ? up : -up, -view.lens.near);
    check_corner(self, pivot, vl_pose_apply(view.pose, corner), fraction);
  }
}

static void no_corner_of_the_near_plane_is_ever_in_or_beyond_a_wall(void **state) {
  (void)state;
  int checked = 0;
  int blocked = 0;
  for (int round = 0; round < 20; round++) {
    level self = {make_world(60), vl_random_seeded((uint64_t)round)};
    add_clutter(&self);
    add_rig(&self, round);
    for (int tick = 0; tick < TICKS; tick++) {
      play_tick(&self, tick);
      for (int frame = 0; frame < FRAMES; frame++) {
        check_frame(&self, frame == 0 ? 1 : draw(&self, 0, 1));
      }
    }
    checked += self.frames_checked;
    blocked += self.frames_blocked;
    vl_world_destroy(self.world);
  }
  assert_true(checked > 20 * TICKS * FRAMES / 2 && blocked > checked / 4);
}

static vl_id add_box(vl_world *world, vl_vec3 position, vl_vec3 size) {
  vl_box_def def = vl_box_default_def();
  def.body.object.position = position;
  def.size = size;
  return vl_box_create(world, &def);
}

/* The pivot is too near a wall, or in a corner, or in a gap that only the near plane fits. */
static void a_cramped_pivot_keeps_the_camera_in_its_room(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(7);
  for (int round = 0; round < 300; round++) {
    vl_world *world = make_world(60);
    vl_vec3 half = {round % 3 ? 2 : 0.2, 1, 2};
    for (int side = -1; side <= 1; side += 2) {
      add_box(world, vl_v3(side * (half.x + 0.005), 0, 0), vl_v3(0.01, 9, 9));
      add_box(world, vl_v3(0, side * (half.y + 0.005), 0), vl_v3(9, 0.01, 9));
      add_box(world, vl_v3(0, 0, side * (half.z + 0.005)), vl_v3(9, 9, 0.01));
    }
    vl_spring_arm_def arm = vl_spring_arm_default_def();
    arm.object.position = vl_sub(half, vl_add(random_vec3(&random, 0.09), vl_v3(0.1, 0.1, 0.1)));
    arm.object.rotation = random_quat(&random);
    arm.shoulder = random_vec3(&random, 1);
    vl_camera_def camera = vl_camera_default_def();
    camera.object.parent = vl_spring_arm_create(world, &arm);
    vl_id id = vl_camera_create(world, &camera);
    vl_step(world, NULL);
    vl_viewpoint view = vl_camera_viewpoint(world, id, 0.5);
    assert_near(view.pose.position.x, 0, half.x - vl_viewpoint_reach(&view));
    assert_near(view.pose.position.y, 0, half.y - vl_viewpoint_reach(&view));
    assert_near(view.pose.position.z, 0, half.z - vl_viewpoint_reach(&view));
    vl_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_corner_of_the_near_plane_is_ever_in_or_beyond_a_wall),
      cmocka_unit_test(a_cramped_pivot_keeps_the_camera_in_its_room),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
