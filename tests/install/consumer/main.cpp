// Two worlds at once, from C++, on allocators that count.
#include <cstdio>
#include <volley/volley.h>

namespace {

class Duel {
public:
  explicit Duel(int missiles) {
    vl_world_def def = vl_world_default_def();
    def.allocator = {allocate, release, &bytes};
    world = vl_world_create(&def);
    vl_salvo_def options = vl_salvo_default_def();
    options.pattern.count = missiles;
    options.on_hit = true;
    salvo = vl_salvo_create(world, &options);
    vl_place to = {vl_no_id(), vl_v3(0, 2, -15)};
    vl_salvo_fire(world, salvo, vl_place{}, &to, 1, nullptr);
  }

  void step() {
    vl_step(world, nullptr);
    for (vl_event event; vl_next_event(world, &event);) {
      hits += event.kind == &vl_hit_event && vl_type_of(world, event.listener) == &vl_salvo_type;
    }
  }

  void report() {
    bool was_counted = bytes > 0;
    vl_world_destroy(world);
    std::printf("%d hits, %s\n", hits, was_counted && bytes == 0 ? "all freed" : "a leak");
  }

private:
  static void *allocate(void *user, size_t size) {
    *static_cast<size_t *>(user) += size;
    return vl_default_allocator().allocate(nullptr, size);
  }

  static void release(void *user, void *block, size_t size) {
    *static_cast<size_t *>(user) -= size;
    vl_default_allocator().release(nullptr, block, size);
  }

  size_t bytes = 0;
  int hits = 0;
  vl_world *world;
  vl_id salvo;
};

} // namespace

int main() {
  Duel small(3);
  Duel large(12);
  for (int tick = 0; tick < 120; tick++) {
    small.step();
    large.step();
  }
  small.report();
  large.report();
}
