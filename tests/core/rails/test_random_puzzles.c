/* The solver beside exhaustive play by a real cart, on random two-way graphs. */
#include "core/check.h"
#include "volley/cart.h"
#include "volley/puzzle.h"

enum {
  stops = 9,
  lever_count = 4,
  settings = 1 << lever_count,
  states = stops * stops * settings,
  none = -1,
  far = 1000
};

static const char *const stop_names[stops] = {"0", "1", "2", "3", "4", "5", "6", "7", "8"};
static const char *const lever_names[lever_count] = {"a", "b", "c", "d"};

typedef struct game {
  vl_world *world;
  vl_id track;
  vl_id cart;
  vl_puzzle puzzle;
  /* By state: the last waypoint, the next, and the levers. No two links join the same pair. */
  int ride[states];
  int pull[states];
  int pulls[states]; /* the fewest that get there before the goal */
  bool is_seen[states];
  bool can_win[states];
} game;

static int below(vl_random *random, int count) {
  return (int)vl_random_up_to(random, count - 1);
}

static vl_link_def *slot_of(vl_waypoint *waypoint, int slot) {
  vl_link_def *slots[] = {&waypoint->next, &waypoint->prev, &waypoint->alt_next,
                          &waypoint->alt_prev};
  return slots[slot];
}

static void make_waypoints(vl_random *random, vl_waypoint waypoints[stops]) {
  for (int i = 0; i < stops; i++) {
    waypoints[i] = vl_waypoint_at(stop_names[i], vl_v3(i % 3, 0, floor(i / 3.0)));
    vl_waypoint_rules *rules = &waypoints[i].rules;
    rules->lever = lever_names[i < lever_count ? i : below(random, lever_count)];
    rules->manual = below(random, 5) > 0;
    rules->trailing = below(random, 2) == 0 ? VL_TRAILING_PASS : (vl_trailing)below(random, 3);
    if (below(random, 4) == 0) {
      rules->automatic = (vl_auto_lever){below(random, 4), below(random, 4),
                                         lever_names[below(random, lever_count)]};
    }
  }
  bool is_joined[stops][stops] = {0};
  for (int tries = 0; tries < 70; tries++) {
    int a = below(random, stops);
    int b = below(random, stops);
    int slot_count = tries < 55 ? 2 : 4;
    vl_link_def *there = slot_of(&waypoints[a], below(random, slot_count) | (tries >= 55) * 2);
    vl_link_def *back = slot_of(&waypoints[b], below(random, slot_count));
    if (a != b && !is_joined[a][b] && there->to == NULL && back->to == NULL) {
      there->to = stop_names[b];
      back->to = stop_names[a];
      is_joined[a][b] = is_joined[b][a] = true;
    }
  }
}

static void set_levers(const game *self, int bits) {
  for (int i = 0; i < lever_count; i++) {
    assert_true(vl_rails_set(self->world, self->track, lever_names[i],
                             bits >> i & 1 ? VL_SET_ALT : VL_SET_MAIN));
  }
}

static int state_now(const game *self) {
  vl_cart_status status = vl_cart_status_of(self->world, self->cart);
  int bits = 0;
  for (int i = 0; i < lever_count; i++) {
    vl_branch branch = VL_MAIN;
    assert_true(vl_rails_get(self->world, self->track, lever_names[i], &branch));
    bits |= (int)branch << i;
  }
  return status.stopped
             ? none
             : ((status.waypoint[0] - '0') * stops + (status.toward[0] - '0')) * settings + bits;
}

static int toward(int state) {
  return state / settings % stops;
}

static void restore(const game *self, int state) {
  for (int try = 0; try < 4; try++) {
    set_levers(self, try % 2 * (settings - 1));
    assert_true(
        vl_cart_place(self->world, self->cart, stop_names[state / settings / stops], try / 2));
    set_levers(self, state % settings);
    if (state_now(self) == state) {
      return;
    }
  }
  fail();
}

/* Returns the waypoint that it came to. A tick is shorter than any link. */
static const char *ride_on(const game *self) {
  const char *name = NULL;
  for (int tick = 0; name == NULL; tick++) {
    assert_true(tick < 10);
    assert_true(vl_step(self->world, NULL));
    for (vl_event event; vl_next_event(self->world, &event);) {
      name = ((const vl_arrival *)event.payload)->name;
    }
  }
  return name;
}

static const char *pull(const game *self) {
  const char *lever = NULL;
  assert_true(vl_cart_pull(self->world, self->cart, &lever));
  return lever;
}

static void explore(game *self, int state) {
  if (state == none || self->is_seen[state]) {
    return;
  }
  self->is_seen[state] = true;
  restore(self, state);
  ride_on(self);
  self->ride[state] = state_now(self);
  restore(self, state);
  self->pull[state] = pull(self) != NULL ? state_now(self) : none;
  explore(self, self->ride[state]);
  explore(self, self->pull[state]);
}

static int restart(const game *self) {
  set_levers(self, 5);
  assert_true(vl_cart_place(self->world, self->cart, self->puzzle.from, self->puzzle.direction));
  return state_now(self);
}

static bool lower(int *pulls, int to) {
  bool is_lower = to < *pulls;
  *pulls = is_lower ? to : *pulls;
  return is_lower;
}

/* Returns the fewest pulls, or `far`. */
static int relax(game *self, int goal) {
  int fewest = far;
  for (bool changed = true; changed;) {
    changed = false;
    for (int state = 0; state < states; state++) {
      if (!self->is_seen[state]) {
        continue;
      }
      int ride = self->ride[state];
      int pulled = self->pull[state];
      bool can_win = toward(state) == goal || (ride != none && self->can_win[ride]) ||
                     (pulled != none && self->can_win[pulled]);
      changed |= can_win != self->can_win[state];
      self->can_win[state] = can_win;
      if (toward(state) == goal) {
        lower(&fewest, self->pulls[state]);
      } else {
        changed |= ride != none && lower(&self->pulls[ride], self->pulls[state]);
        changed |= pulled != none && lower(&self->pulls[pulled], self->pulls[state] + 1);
      }
    }
  }
  return fewest;
}

/* Returns the state that it ends in. */
static int follow(const game *self, const vl_play *play) {
  const char *const *route = play->route.items;
  const vl_pull *step = play->steps.items;
  uint32_t taken = 0;
  restart(self);
  assert_string_equal(route[0], self->puzzle.from);
  for (uint32_t i = 1; i < play->route.count; i++) {
    for (; taken < play->steps.count && step[taken].index == (int32_t)i + 1; taken++) {
      assert_string_equal(pull(self), step[taken].lever);
    }
    assert_string_equal(ride_on(self), route[i]);
  }
  assert_int_equal(taken, play->pulls);
  return state_now(self);
}

static void check_unreachable(const game *self, const vl_report *report) {
  bool is_reached[stops] = {true};
  for (int state = 0; state < states; state++) {
    is_reached[toward(state)] |= self->is_seen[state];
  }
  for (uint32_t i = 0; i < report->unreachable.count; i++) {
    int stop = ((const char *const *)report->unreachable.items)[i][0] - '0';
    assert_false(is_reached[stop]);
    is_reached[stop] = true;
  }
  for (int i = 0; i < stops; i++) {
    assert_true(is_reached[i]);
  }
}

/* Every trap is one; and wherever riding on loses the goal, a trap is reported. */
static void check_traps(const game *self, const vl_report *report, int goal) {
  bool is_reported[stops] = {0};
  for (uint32_t i = 0; i < report->traps.count; i++) {
    const vl_trap *trap = (const vl_trap *)report->traps.items + i;
    int state = follow(self, &trap->play);
    assert_true(state == none ? trap->toward == NULL
                              : !self->can_win[state] && toward(state) == trap->toward[0] - '0');
    is_reported[trap->waypoint[0] - '0'] = true;
  }
  for (int state = 0; state < states; state++) {
    bool is_hopeful = self->pulls[state] < far && self->can_win[state] && toward(state) != goal;
    assert_true(!is_hopeful || (self->ride[state] != none && self->can_win[self->ride[state]]) ||
                is_reported[toward(state)]);
  }
}

static void open_game(game *self, vl_random *random) {
  vl_waypoint waypoints[stops];
  make_waypoints(random, waypoints);
  *self = (game){make_world(60), .puzzle = vl_puzzle_default()};
  vl_rails_def track = vl_rails_default_def();
  track.waypoints = (vl_list){waypoints, stops};
  self->track = vl_rails_create(self->world, &track);
  self->puzzle.from = stop_names[0];
  self->puzzle.to = stop_names[stops - 1];
  self->puzzle.direction = below(random, 2);
  self->puzzle.at_end = below(random, 2);
  vl_cart_def cart = vl_cart_default_def();
  cart.track = self->track;
  cart.speed = 50;
  cart.at_end = self->puzzle.at_end;
  cart.on_waypoint = true;
  self->cart = vl_cart_create(self->world, &cart);
  assert_true(vl_alive(self->world, self->cart));
}

/* Returns the fewest pulls. */
static int check_game(game *self, int *trap_total) {
  int start = restart(self);
  vl_report solved;
  vl_report analyzed;
  assert_true(vl_rails_solve(self->world, self->track, &self->puzzle, &solved));
  assert_true(vl_rails_analyze(self->world, self->track, &self->puzzle, &analyzed));
  explore(self, start);
  for (int state = 0; state < states; state++) {
    self->pulls[state] = state == start ? 0 : far;
  }
  int fewest = relax(self, stops - 1);
  assert_int_equal(solved.outcome, fewest < far ? VL_SOLVABLE : VL_UNSOLVABLE);
  assert_int_equal(analyzed.outcome, solved.outcome);
  if (fewest < far) {
    assert_int_equal(solved.solution.pulls, fewest);
    assert_int_equal(analyzed.solution.pulls, fewest);
    follow(self, &solved.solution);
    assert_string_equal(vl_cart_status_of(self->world, self->cart).waypoint, self->puzzle.to);
    *trap_total += analyzed.trap_count;
  }
  check_unreachable(self, &analyzed);
  check_traps(self, &analyzed, stops - 1);
  vl_report_free(self->world, &solved);
  vl_report_free(self->world, &analyzed);
  return fewest;
}

static void the_solver_agrees_with_exhaustive_play(void **unused) {
  (void)unused;
  static game self;
  vl_random random = vl_random_seeded(5);
  int hard = 0;
  int unsolvable = 0;
  int traps = 0;
  for (int round = 0; round < 1500; round++) {
    open_game(&self, &random);
    int fewest = check_game(&self, &traps);
    hard += fewest >= 2 && fewest < far;
    unsolvable += fewest == far;
    vl_world_destroy(self.world);
  }
  /* The graphs must be varied enough to mean something. */
  assert_true(hard > 30 && unsolvable > 100 && traps > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_solver_agrees_with_exhaustive_play)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
