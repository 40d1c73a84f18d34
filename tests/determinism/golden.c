/* Plays one scene of every system through the C API alone, on each vector path that this CPU has,
 * and prints a hash for each part. It fails if two paths disagree. `golden paths` lists them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "volley/camera.h"
#include "volley/cannon.h"
#include "volley/cart.h"
#include "volley/hash.h"
#include "volley/recoil.h"
#include "volley/salvo.h"
#include "volley/spring_arm.h"

enum {
  ticks = 240,
  grid = 12,
};

typedef struct stage {
  vl_world *world;
  vl_random random;
  vl_id mover;
  vl_id subject;
  uint64_t hash;
} stage;

static void require(const stage *s, bool is_fine) {
  if (!is_fine) {
    (void)fprintf(stderr, "golden: %s\n", vl_error(s->world));
    exit(1);
  }
}

static vl_id made(const stage *s, vl_id id) {
  require(s, vl_id_is_set(id));
  return id;
}

static double draw(stage *s, double min, double max) {
  return vl_random_range(&s->random, (vl_range){min, max});
}

/* C leaves the order of a call's arguments open, so each draw is a statement. */
static vl_vec3 draw_point(stage *s, double reach) {
  vl_vec3 point;
  point.x = draw(s, -reach, reach);
  point.y = draw(s, 0, reach / 4);
  point.z = draw(s, -reach, reach);
  return point;
}

static void add_terrain(stage *s) {
  vl_vec3 vertices[grid * grid];
  int32_t triangles[2 * grid * grid][3];
  uint32_t count = 0;
  for (int32_t i = 0; i < grid * grid; i++) {
    div_t cell = div(i, grid);
    vertices[i] = vl_add(vl_v3(4 * cell.rem - 22, -2, 4 * cell.quot - 22), draw_point(s, 1.5));
    for (int32_t half = 0; half < 2 && cell.rem > 0 && cell.quot > 0; half++, count++) {
      triangles[count][0] = i + 1;
      triangles[count][1] = i - grid;
      triangles[count][2] = half == 0 ? i : i + 1 - grid;
    }
  }
  vl_mesh_def mesh = vl_mesh_default_def();
  mesh.vertices = (vl_list){vertices, grid * grid};
  mesh.triangles = (vl_list){triangles, count};
  made(s, vl_mesh_create(s->world, &mesh));
}

static void add_level(stage *s) {
  add_terrain(s);
  for (int i = 0; i < 20; i++) {
    vl_box_def box = vl_box_default_def();
    box.body.object.position = draw_point(s, 16);
    box.body.object.rotation = vl_quat_from_angles((vl_angles){37 * i, 11 * i, 5 * i});
    box.size = vl_v3(3, 4, 1);
    made(s, vl_box_create(s->world, &box));
    vl_capsule_def capsule = vl_capsule_default_def();
    capsule.body.object.position = draw_point(s, 16);
    made(s, vl_capsule_create(s->world, &capsule));
  }
  vl_sphere_def ball = vl_sphere_default_def();
  ball.body.object.position = vl_v3(9, 2, 0);
  s->mover = made(s, vl_sphere_create(s->world, &ball));
}

static void play_maths(stage *s, int tick) {
  double (*const functions[])(double) = {vl_sin, vl_cos, vl_tan, vl_asin, vl_acos, vl_exp, vl_log};
  for (int i = 0; i < 50; i++) {
    double x = ldexp(draw(s, -1, 1), tick % 40 - 12);
    double y = draw(s, -4, 4);
    for (size_t f = 0; f < sizeof functions / sizeof functions[0]; f++) {
      vl_hash_number(&s->hash, functions[f](x));
    }
    vl_hash_number(&s->hash, vl_atan2(x, y));
    vl_hash_number(&s->hash, vl_pow(fabs(x), y));
  }
}

static void play_casts(stage *s, int tick) {
  for (int i = 0; i < 20; i++) {
    vl_cast cast = {draw_point(s, 18), .distance = 50, .radius = tick % 3 * 0.2};
    cast.direction = vl_random_cone(&s->random, vl_v3(0, -1, 0), 110);
    vl_cast_hit found;
    if (vl_cast_sphere(s->world, &cast, &found)) {
      vl_hash_vec3(&s->hash, found.hit.point);
      vl_hash_vec3(&s->hash, found.hit.normal);
    }
  }
}

static void play_salvos(stage *s, int tick) {
  if (tick == 0) {
    vl_salvo_def def = vl_salvo_default_def();
    def.pattern = (vl_pattern){.count = 150, .burst = 7, .interval = 0.031};
    def.collide = vl_cannon_default_def().collide;
    s->subject = made(s, vl_salvo_create(s->world, &def));
  }
  vl_fire_id fire;
  vl_place from = {.point = draw_point(s, 20)};
  require(s, tick % 50 != 0 ||
                 vl_salvo_fire(s->world, s->subject, from, &(vl_place){s->mover}, 1, &fire));
}

static void play_cannons(stage *s, int tick) {
  if (tick % 60 == 0) {
    vl_cannon_def def = vl_cannon_default_def();
    def.object.position = vl_v3(0, 7, 0);
    def.pattern = (vl_pattern){.count = 70, .burst = 5, .interval = 0.023};
    def.power = 140;
    def.spread = 40;
    def.bounces = INFINITY;
    def.radius = tick == 60 ? 0 : 0.2;
    def.air.drag = tick * 0.002;
    def.air.wind = vl_v3(2, 0, -1);
    s->subject = made(s, vl_cannon_create(s->world, &def));
    vl_fire_id fire;
    require(s, vl_cannon_fire(s->world, s->subject, NULL, &fire));
  }
  vl_solution solution;
  vl_solve_options options = {VL_ARC_ANY, {VL_NONE}};
  require(s, vl_cannon_aim(s->world, s->subject, (vl_place){s->mover}, &options, &solution));
}

static void play_springs(stage *s, int tick) {
  vl_spring_def def = vl_spring_default_def();
  def.tuning = (vl_spring_tuning){0.5 + tick * 0.03, tick % 9 * 0.25};
  def.value = (vl_quantity){draw_point(s, 5), true};
  def.target = (vl_quantity){draw_point(s, 5), true};
  def.velocity.is_vector = true;
  made(s, vl_spring_create(s->world, &def));
}

static void play_cameras(stage *s, int tick) {
  if (tick == 0) {
    vl_spring_arm_def arm = vl_spring_arm_default_def();
    arm.object.parent = s->mover;
    arm.length = 9;
    arm.lag = 0.1;
    vl_recoil_def recoil = vl_recoil_default_def();
    recoil.object.parent = made(s, vl_spring_arm_create(s->world, &arm));
    vl_camera_def camera = vl_camera_default_def();
    camera.object.parent = s->subject = made(s, vl_recoil_create(s->world, &recoil));
    vl_shake shake = vl_shake_default();
    require(s, vl_camera_shake(s->world, made(s, vl_camera_create(s->world, &camera)), &shake));
  }
  require(s, tick % 13 != 0 || vl_recoil_kick(s->world, s->subject, NULL, 1, NULL));
  vl_pose pose = vl_camera_viewpoint(s->world, vl_active_camera(s->world), 0.5).pose;
  vl_hash_vec3(&s->hash, pose.position);
  vl_hash_quat(&s->hash, pose.rotation);
}

static void play_rails(stage *s, int tick) {
  if (tick == 0) {
    vl_vec3 controls[2] = {{7, 2, 1}, {9, -1, -5}};
    vl_waypoint points[] = {
        vl_waypoint_at("a", vl_v3(0, 0, 0)), vl_waypoint_at("b", vl_v3(4, 0, 0)),
        vl_waypoint_at("c", vl_v3(12, 3, -4)), vl_waypoint_at("d", vl_v3(6, 0, 3))};
    points[0].next.to = "b";
    points[1].next = (vl_link_def){"c", .controls = {controls, 2}};
    points[1].alt_next = (vl_link_def){"d", .corner = true};
    points[1].rules.automatic.forward = VL_SET_TOGGLE;
    vl_rails_def track = vl_rails_default_def();
    track.waypoints = (vl_list){points, 4};
    vl_cart_def cart = vl_cart_default_def();
    cart.track = made(s, vl_rails_create(s->world, &track));
    cart.speed = 17.3;
    cart.at_end = VL_END_REVERSE;
    s->subject = made(s, vl_cart_create(s->world, &cart));
  }
  vl_hash_quat(&s->hash, vl_world_pose(s->world, s->subject).rotation);
}

static uint64_t hash_of(void (*play)(stage *s, int tick), vl_simd simd) {
  vl_world_def def = vl_world_default_def();
  def.seed = 2;
  def.simd = simd;
  stage s = {vl_world_create(&def), {.key = 5}};
  add_level(&s);
  for (int tick = 0; tick < ticks; tick++) {
    vl_tick_begin(s.world, NULL);
    vl_vec3 stride = vl_v3(-0.3 * vl_sin(tick * 0.03), -0.05, 0.3 * vl_cos(tick * 0.03));
    vl_move_result moved;
    require(&s, vl_body_move(s.world, s.mover, stride, NULL, &moved));
    play(&s, tick);
    require(&s, vl_tick_simulate(s.world) && vl_tick_end(s.world));
    vl_hash_integer(&s.hash, vl_world_hash(s.world));
  }
  vl_world_destroy(s.world);
  return s.hash;
}

static int list_paths(void) {
  for (vl_simd simd = VL_SIMD_BASELINE; simd <= vl_simd_widest(); simd++) {
    puts(vl_simd_name(simd));
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "paths") == 0) {
    return list_paths();
  }
  static const struct {
    const char *name;
    void (*play)(stage *s, int tick);
  } parts[] = {
      {"maths", play_maths},     {"casts", play_casts},     {"salvos", play_salvos},
      {"cannons", play_cannons}, {"springs", play_springs}, {"cameras", play_cameras},
      {"rails", play_rails},
  };
  int status = 0;
  for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
    uint64_t hash = hash_of(parts[i].play, VL_SIMD_BASELINE);
    printf("%s %016" PRIx64 "\n", parts[i].name, hash);
    for (vl_simd simd = VL_SIMD_BASELINE + 1; simd <= vl_simd_widest(); simd++) {
      if (hash_of(parts[i].play, simd) != hash) {
        (void)fprintf(stderr, "golden: %s differs on %s\n", parts[i].name, vl_simd_name(simd));
        status = 1;
      }
    }
  }
  return status;
}
