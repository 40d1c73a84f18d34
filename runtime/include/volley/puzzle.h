/* Proving rail puzzles, by a search of every state that pulling levers can bring one cart to.
 * A state is a stretch of track between two waypoints that matter, and the setting of all levers.
 */
#ifndef VOLLEY_PUZZLE_H
#define VOLLEY_PUZZLE_H

#include "volley/rails.h"

/* With 21 to 64 levers it is an eighth of this, with up to 128 half of that, and so on. */
#define VL_MAX_PUZZLE_STATES 8000000
/* Unless its puzzle has a `limit`: what a track searches by itself when it is made or edited, and
 * what vl_rails_show_verdicts searches, once, if that was not enough. */
#define VL_QUICK_PUZZLE_STATES 100000
#define VL_SHOWN_PUZZLE_STATES 1000000
/* Waypoints on one route; and on the routes into traps, all together. */
#define VL_MAX_ROUTE 1000000
#define VL_MAX_LISTED_TRAPS 100

typedef enum vl_outcome {
  VL_SOLVABLE,
  VL_UNSOLVABLE,
  VL_TOO_LARGE
} vl_outcome;

typedef struct vl_pull {
  const char *lever;
  int32_t index; /* pull while heading for this waypoint of the route, counting from 1 */
} vl_pull;

/* One way to play. */
typedef struct vl_play {
  int32_t pulls;
  vl_list route; /* of const char *: every waypoint passed */
  vl_list steps; /* of vl_pull */
  vl_list ways;  /* of uint32_t: twice each link's index, plus 1 if it is run from `to` to `from` */
} vl_play;

/* A place where the goal can be lost for good. The play's route ends as the cart passes it. */
typedef struct vl_trap {
  const char *waypoint;
  const char *toward; /* past a map's bends; NULL if the cart has stopped */
  vl_direction direction;
  uint32_t way; /* that it enters, counted as in a play; UINT32_MAX if it has stopped */
  vl_play play;
} vl_trap;

typedef struct vl_report {
  vl_outcome outcome;
  const char *from;
  const char *to;
  vl_play solution; /* with the fewest pulls; empty unless it is solvable */
  int32_t states;   /* searched */
  /* The rest is set only if an analysis ran to its end: */
  bool is_analyzed;
  vl_list unreachable; /* of const char * */
  vl_list traps;       /* of vl_trap, the easiest to fall into first */
  int32_t trap_count;  /* with those that are not listed */
} vl_report;

extern const vl_option vl_puzzle_option;

vl_puzzle vl_puzzle_default(void);

/* Both start from the levers' present states, and fail if the track is dead, a name is unknown or
 * memory runs out. On success the caller owns the report until vl_report_free. An analysis that
 * finds a solution before it grows too large still gives that. */
bool vl_rails_solve(vl_world *world, vl_id track, const vl_puzzle *puzzle, vl_report *report);
bool vl_rails_analyze(vl_world *world, vl_id track, const vl_puzzle *puzzle, vl_report *report);
void vl_report_free(vl_world *world, vl_report *report);

/* Writes a verdict, such as "solvable in 2 pulls, with 1 trap". */
void vl_report_describe(const vl_report *report, char *text, size_t capacity);

/* Whether a waypoint was made by a map only to shape a bend. */
bool vl_rails_is_bend(const vl_world *world, vl_id track, const char *waypoint);
/* Shows each puzzle's verdict, solution and traps for a few seconds, as editing its track does.
 * It changes no result. */
void vl_rails_show_verdicts(vl_world *world);

#endif
