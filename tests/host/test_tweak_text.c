/* What "Save" makes of a script's text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tweak_fixture.h"

typedef struct example {
  const char *script;
  const char *object;
  const char *path;
  int part;
  double number;
  const char *outcome; /* the new script; or a part of why it is not saved */
} example;

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void check_saved(tweak_fixture *fixture, const example *examples, size_t count) {
  for (const example *one = examples; one < examples + count; one++) {
    start_script(fixture, one->script);
    tweak(fixture, object_in(fixture, one->object), one->path, one->part, one->number);
    save_tweaks(fixture);
    assert_string_equal(fixture->report.failure, "");
    assert_string_equal(fixture->report.left != NULL ? fixture->report.left : "", "");
    assert_string_equal(read_back(fixture, "main.lua").bytes, one->outcome);
    assert_int_equal(fixture->changes.count, 0);
    start_game(fixture);
    assert_near(number_at(fixture, object_in(fixture, one->object), one->path, one->part),
                one->number, 1e-9);
  }
}

static const example literals[] = {
    {"volley.salvo { speed = 2 } -- speed = 2", "salvo", "speed", 0, 3.5,
     "volley.salvo { speed = 3.5 } -- speed = 2"},
    {"volley.salvo{count=0x10;speed=2e-1}", "salvo", "speed", 0, 0.1 + 0.2,
     "volley.salvo{count=0x10;speed=0.30000000000000004}"},
    {"volley.salvo({ ['count'] = 4, count = 5 })", "salvo", "count", 0, 7,
     "volley.salvo({ ['count'] = 4, count = 7 })"},
    {"volley.salvo { ['count'] = 4 }", "salvo", "count", 0, 7, "volley.salvo { ['count'] = 7 }"},
    {"volley.salvo { min_height = - 2--[[low]] }", "salvo", "min_height", 0, -3,
     "volley.salvo { min_height = -3--[[low]] }"},
    {"volley.salvo { axes = 'aim' }", "salvo", "axes", 0, 1, "volley.salvo { axes = 'body' }"},
    {"volley.salvo { homing = true }", "salvo", "homing", 0, 0, "volley.salvo { homing = false }"},
    {"volley.salvo { speed = nil }", "salvo", "speed", 0, 4, "volley.salvo { speed = 4 }"},
    {"volley.salvo { flight_speed = false }", "salvo", "flight_speed", 0, 4,
     "volley.salvo { flight_speed = 4 }"},
    {"volley.cannon { bounces = math.huge }", "cannon", "bounces", 0, 2,
     "volley.cannon { bounces = 2 }"},
    {"volley.box { color = '#102030' }", "box", "color", 3, 128,
     "volley.box { color = '#10203080' }"},
    {"volley.box { color = { 1, 0, 0 } }", "box", "color", 2, 16,
     "volley.box { color = \"#ff0010\" }"},
    {"volley.spring { half_life = 0.1 }", "spring", "frequency", 0, 5,
     "volley.spring { half_life = false, frequency = 5 }"},
};

static void replaces_a_literal(void **state) {
  check_saved(*state, literals, COUNT(literals));
}

static const example parts[] = {
    {"volley.salvo { duration = {0.50,1.0} }", "salvo", "duration", 1, 2,
     "volley.salvo { duration = {0.50,2} }"},
    {"volley.salvo { duration = 1 }", "salvo", "duration", 1, 2,
     "volley.salvo { duration = { 1, 2 } }"},
    {"volley.box { position = { 2 * 3, 1, math.pi } }", "box", "position", 1, -4,
     "volley.box { position = { 2 * 3, -4, math.pi } }"},
    {"volley.box { position = { z = 3, x = 1, y = 2 } }", "box", "position", 2, 9,
     "volley.box { position = { z = 9, x = 1, y = 2 } }"},
    {"volley.box { position = volley.vec3(1, 2, 3) }", "box", "position", 0, 5,
     "volley.box { position = volley.vec3(5, 2, 3) }"},
    {"volley.box { scale = 2 }", "box", "scale", 0, 5, "volley.box { scale = { 5, 2, 2 } }"},
    {"volley.box { rotation = { yaw = 270 } }", "box", "rotation", 1, 15,
     "volley.box { rotation = { yaw = 270, pitch = 15 } }"},
    {"volley.box { rotation = volley.quat { roll = 10 } }", "box", "rotation", 2, 25,
     "volley.box { rotation = volley.quat { roll = 25 } }"},
    {"volley.salvo { start_offset = { up = { 0, 1 } }, end_offset = { up = { 0, 1 } } }", "salvo",
     "end_offset.up", 0, 0.5,
     "volley.salvo { start_offset = { up = { 0, 1 } }, end_offset = { up = { 0.5, 1 } } }"},
    {"volley.window { size = { 800, 600 } }", "window", "size.2", 0, 450,
     "volley.window { size = { 800, 450 } }"},
    {"volley.salvo { trail = 0.5 }", "salvo", "trail.length", 0, 1, "volley.salvo { trail = 1 }"},
    {"volley.salvo { trail = { 0.5 } }", "salvo", "trail.length", 0, 1,
     "volley.salvo { trail = { 1 } }"},
    {"volley.salvo { trail = 0.5 }", "salvo", "trail.width", 0, 1,
     "volley.salvo { trail = { 0.5, width = 1 } }"},
    {"volley.recoil { bloom = true }", "recoil", "bloom.max", 0, 1,
     "volley.recoil { bloom = { max = 1 } }"},
};

static void touches_only_the_part_that_changed(void **state) {
  check_saved(*state, parts, COUNT(parts));
}

static const example additions[] = {
    {"volley.salvo {}", "salvo", "speed", 0, 3, "volley.salvo { speed = 3 }"},
    {"volley.salvo { count = 1, }", "salvo", "speed", 0, 3,
     "volley.salvo { count = 1, speed = 3, }"},
    {"volley.salvo { --[[ } ]] }", "salvo", "speed", 0, 3, "volley.salvo { speed = 3 --[[ } ]] }"},
    {"volley.salvo {}", "salvo", "end_offset.distance", 0, 9,
     "volley.salvo { end_offset = { distance = 9 } }"},
    {"volley.window {}", "window", "size.2", 0, 450, "volley.window { size = { 1280, 450 } }"},
    {"volley.recoil {}", "recoil", "stack", 0, 1, "volley.recoil { stack = true }"},
    {"volley.salvo {\n}", "salvo", "speed", 0, 3, "volley.salvo {\n  speed = 3,\n}"},
    {"volley.salvo {\r\n\tcount = 1 -- one\r\n}\r\n", "salvo", "speed", 0, 3,
     "volley.salvo {\r\n\tcount = 1, -- one\r\n\tspeed = 3\r\n}\r\n"},
    {"do\n  volley.salvo {\n    on_hit = function(a, b)\n      if a then b = { speed = 2 } end\n   "
     " end;\n  }\nend",
     "salvo", "speed", 0, 3,
     "do\n  volley.salvo {\n    on_hit = function(a, b)\n      if a then b = { speed = 2 } end\n   "
     " end;\n    speed = 3;\n  }\nend"},
};

static void adds_an_option_in_the_style_of_its_table(void **state) {
  check_saved(*state, additions, COUNT(additions));
}

static const example places[] = {
    {"local s = \"volley.salvo { speed = 2 } \\\"\" --[==[ volley.salvo { ]] ]==] volley.salvo { "
     "speed = 2 }",
     "salvo", "speed", 0, 3,
     "local s = \"volley.salvo { speed = 2 } \\\"\" --[==[ volley.salvo { ]] ]==] volley.salvo { "
     "speed = 3 }"},
    {"volley.box {}\r\n\n\r\rvolley.box { name = 'b' .. '' }\rvolley.box {}", "b", "solid", 0, 0,
     "volley.box {}\r\n\n\r\rvolley.box { name = 'b' .. '', solid = false }\rvolley.box {}"},
    {"local salvo = volley.salvo\nlocal function make()\n  return salvo { speed = 1 }\nend\nmake()",
     "salvo", "speed", 0, 3,
     "local salvo = volley.salvo\nlocal function make()\n  return salvo { speed = 3 "
     "}\nend\nmake()"},
    {"local rain = volley\n  .salvo\n  { speed = 1 }", "salvo", "speed", 0, 3,
     "local rain = volley\n  .salvo\n  { speed = 3 }"},
    {"volley.salvo { name = 'a', speed = 1 } volley.salvo { name = 'b', speed = 1 }", "b", "speed",
     0, 3, "volley.salvo { name = 'a', speed = 1 } volley.salvo { name = 'b', speed = 3 }"},
    {"volley.camera { parent = volley.spring_arm { length = 2 } }", "spring_arm", "length", 0, 3,
     "volley.camera { parent = volley.spring_arm { length = 3 } }"},
};

static void finds_the_right_table(void **state) {
  check_saved(*state, places, COUNT(places));
}

static const example refusals[] = {
    {"local S = 2 volley.salvo { speed = S }", "salvo", "speed", 0, 3,
     "speed is not a plain literal"},
    {"volley.salvo { speed = 2 * 2 }", "salvo", "speed", 0, 3, "not a plain literal"},
    {"volley.salvo { speed = 2, ['spe' .. 'ed'] = 2 }", "salvo", "speed", 0, 3,
     "not a plain literal"},
    {"volley.box { position = { table.unpack { 1, 2, 3 } } }", "box", "position", 1, 5,
     "not a plain literal"},
    {"volley.box { position = volley.vec3(1, 2, 3) * 2 }", "box", "position", 1, 5,
     "not a plain literal"},
    {"volley.box { position = volley.vec3() }", "box", "position", 1, 5, "not a plain literal"},
    {"volley.box { color = { 1, 0, 0 --[[ red ]] } }", "box", "color", 1, 5, "not a plain literal"},
    {"local o = { up = 1 } volley.salvo { end_offset = o }", "salvo", "end_offset.distance", 0, 5,
     "not a plain literal"},
    {"volley.salvo { trail = { width = 1 } }", "salvo", "trail", 0, 0, "would erase"},
    {"local o = { speed = 2 }\nvolley.salvo(o)", "salvo", "speed", 0, 3,
     "main.lua:2: its options are not written out"},
    {"for _ = 1, 2 do volley.salvo { speed = 2 } end", "salvo", "speed", 0, 3,
     "makes other objects"},
    {"for i = 1, 2 do local s = volley.salvo { speed = 2 }\nif i == 2 then s:destroy() end end",
     "salvo", "speed", 0, 3, "makes other objects"},
    {"local function f() volley.salvo { speed = 2 } end\nf()\nf()", "salvo", "speed", 0, 3,
     "makes other objects"},
    {"local function f() volley.salvo { speed = 2 } end\nf()\nvolley.update = f", "salvo", "speed",
     0, 3, "may have made others"},
    {"local s = false and volley.salvo {} or volley.salvo {}", "salvo", "speed", 0, 3,
     "makes other objects"},
    {"function volley.update() volley.salvo { speed = 2 } end", "salvo", "speed", 0, 3,
     "made in play"},
    {"local s = volley.salvo { speed = 2 }\ns.speed = 2", "salvo", "speed", 0, 3, "is set again"},
    {"local s = volley.salvo { speed = 2 }\nfunction volley.update() s.speed = 9 end", "salvo",
     "speed", 0, 3, "changed by the script"},
    {"volley.camera {}:look_at { 1, 0, 0 }", "camera", "rotation", 0, 30, "is set again"},
    {"volley.box { rotation = { pitch = 120 } }", "box", "rotation", 1, 30,
     "changed by the script"},
};

static void leaves_alone_what_it_cannot_be_sure_of(void **state) {
  tweak_fixture *fixture = *state;
  for (const example *one = refusals; one < refusals + COUNT(refusals); one++) {
    start_script(fixture, one->script);
    assert_true(vl_game_tick(fixture->game, NULL, false));
    tweak(fixture, object_in(fixture, one->object), one->path, one->part, one->number);
    save_tweaks(fixture);
    assert_string_equal(read_back(fixture, "main.lua").bytes, one->script);
    assert_non_null(fixture->report.left);
    assert_contains(fixture->report.left, one->outcome);
    assert_int_equal(fixture->changes.count, 1);
    /* What is offered in its place must give the same value. */
    start_script(fixture, fixture->report.left);
    assert_near(number_at(fixture, object_in(fixture, one->object), one->path, one->part),
                one->number, 1e-9);
  }
}

static void keeps_a_name_as_text_in_the_lua_to_copy(void **state) {
  tweak_fixture *fixture = *state;
  static const char name[] = "=\"}) error('run') --]]\n<\\";
  start_script(fixture, "volley.recoil { name = [=[=\"}) error('run') --]]\n<\\]=] }");
  tweak(fixture, object_in(fixture, name), "bloom", 0, 1);
  tweak(fixture, object_in(fixture, name), "bloom.max", 0, 2);
  tweak(fixture, object_in(fixture, name), "bloom.recovery", 0, 7);
  tweak(fixture, vl_no_id(), "gravity", 1, -2);
  char *lua = vl_changes_as_lua(&fixture->changes, fixture->game);
  assert_contains(lua, "bloom = { max = 2, recovery = 7 } }");
  start_script(fixture, lua);
  free(lua);
  assert_near(number_at(fixture, object_in(fixture, name), "bloom.max", 0), 2, 0);
  assert_near(number_at(fixture, vl_no_id(), "gravity", 1), -2, 0);
}

static void tweak_at_random(tweak_fixture *fixture, vl_id object, vl_random *random) {
  vl_world *world = vl_game_world(fixture->game);
  vl_subject subject = vl_subject_of(world, object);
  vl_dials dials;
  vl_dials_of(subject.type, &dials);
  const vl_dial *dial = &dials.items[(int)vl_random_range(random, (vl_range){0, dials.count})];
  vl_value value = vl_dial_read(dial, subject.def);
  vl_numbers numbers = vl_dial_numbers(dial, &value);
  if (!vl_dial_applies(dial, subject.def) || (numbers.count == 0 && !vl_dial_is_flag(dial))) {
    return;
  }
  double number = 0;
  for (int i = 0; i < numbers.count; i++) {
    number += vl_random_range(random, (vl_range){0.1, vl_dial_is_whole(dial) ? 9 : 0.9});
    numbers.parts[i] = vl_dial_is_whole(dial) ? ceil(number) : number;
  }
  value = numbers.count > 0 ? vl_dial_value(dial, &numbers) : (vl_value){.boolean = true};
  /* Some values clash with others, and are refused. */
  (void)vl_changes_make(&fixture->changes, world, sink_of(fixture), object, *dial, value);
}

/* A fresh game from the saved script is the tweaked game, whatever was tweaked. */
static void a_saved_script_makes_the_tweaked_objects(void **state) {
  static const char *const kinds[] = {"salvo",      "cannon", "spring", "recoil",
                                      "spring_arm", "camera", "box",    "label"};
  tweak_fixture *fixture = *state;
  vl_random random = vl_random_seeded(6);
  start_script(fixture, "volley.salvo {\n  count = 3, -- a few\n  trail = 0.2\n}\nvolley.cannon{}\n"
                        "volley.spring { half_life = 1 } volley.recoil({})\n"
                        "volley.camera { parent = volley.spring_arm {\n} }\n"
                        "volley.box { scale = 2 }\nvolley.label { text = '}' }\n");
  for (int round = 0; round < 12; round++) {
    vl_any_def tweaked[COUNT(kinds)];
    for (size_t k = 0; k < COUNT(kinds); k++) {
      vl_id object = object_in(fixture, kinds[k]);
      for (int turn = 0; turn < 5; turn++) {
        tweak_at_random(fixture, object, &random);
      }
      vl_subject subject = vl_subject_of(vl_game_world(fixture->game), object);
      memcpy(&tweaked[k], subject.def, subject.whole.size);
    }
    save_tweaks(fixture);
    assert_string_equal(fixture->report.left != NULL ? fixture->report.left : "", "");
    assert_true(fixture->report.saved > 10);
    start_game(fixture);
    for (size_t k = 0; k < COUNT(kinds); k++) {
      vl_subject subject =
          vl_subject_of(vl_game_world(fixture->game), object_in(fixture, kinds[k]));
      vl_dials dials;
      vl_dials_of(subject.type, &dials);
      for (const vl_dial *dial = dials.items; dial < dials.items + dials.count; dial++) {
        vl_value wanted = vl_dial_read(dial, &tweaked[k]);
        vl_value found = vl_dial_read(dial, subject.def);
        assert_string_equal(vl_dial_literal(dial, &found).text,
                            vl_dial_literal(dial, &wanted).text);
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      tweak_test(replaces_a_literal),
      tweak_test(touches_only_the_part_that_changed),
      tweak_test(adds_an_option_in_the_style_of_its_table),
      tweak_test(finds_the_right_table),
      tweak_test(leaves_alone_what_it_cannot_be_sure_of),
      tweak_test(keeps_a_name_as_text_in_the_lua_to_copy),
      tweak_test(a_saved_script_makes_the_tweaked_objects),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
