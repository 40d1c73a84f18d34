#include "core/collision/bodies.h"
#include "volley/scene.h"

static vl_file read_nothing(void *user, const char *path) {
  (void)user;
  (void)path;
  return (vl_file){"", 0};
}

/* Four by two frames of 16 by 32 pixels. */
static bool decode_sheet(vl_world *world, vl_asset *asset, const vl_file_source *files) {
  (void)world;
  (void)files;
  asset->image = (vl_image){NULL, 64, 64, 1};
  return true;
}

static vl_sprite drawn(const vl_world *world) {
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  vl_scene_gather(&scene, world, 1);
  assert_int_equal(scene.lists[VL_SCENE_SPRITES].count, 1);
  vl_sprite sprite = *(const vl_sprite *)scene.lists[VL_SCENE_SPRITES].items;
  vl_scene_free(&scene);
  return sprite;
}

static void a_sprite_shows_one_frame_and_collides_as_it_looks(void **state) {
  (void)state;
  vl_world_def world_def = vl_world_default_def();
  world_def.files.read = read_nothing;
  world_def.decoders[VL_ASSET_IMAGE] = decode_sheet;
  vl_world *world = vl_world_create(&world_def);
  vl_sprite_def def = vl_sprite_default_def();
  def.image = "sheet.png";
  def.columns = 4;
  def.rows = 2;
  def.frame = 6;
  def.height = 3;
  vl_id sprite = vl_sprite_create(world, &def);
  assert_near(drawn(world).width, 1.5, 0);
  assert_memory_equal(drawn(world).region, ((float[]){0.25F, 0.5F, 0.5F, 1}), sizeof(float[4]));
  assert_near(cast_hit(world, vl_v3(0, 0, 5), 0, vl_v3(0, 0, -1)).distance, 4.25, 1e-9);

  set_flag(world, sprite, "faces_camera", false);
  set_vector(world, sprite, "scale", vl_v3(-1, 1, 1));
  assert_memory_equal(drawn(world).region, ((float[]){0.5F, 0.5F, 0.25F, 1}), sizeof(float[4]));
  assert_near(cast_hit(world, vl_v3(0.7, 1.4, 5), 0, vl_v3(0, 0, -1)).distance, 5, 1e-5);
  assert_true(cast_misses(world, vl_v3(0.8, 0, 5), 0, vl_v3(0, 0, -1)));
  vl_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sprite_shows_one_frame_and_collides_as_it_looks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
