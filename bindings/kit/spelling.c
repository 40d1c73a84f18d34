/* "Did you mean". */
#include <ctype.h>
#include <string.h>

#include "kit/kit.h"

enum {
  longest_word = 40
};

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t cost[longest_word + 1][longest_word + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                         cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a_length][b_length];
}

void vl_speller_try(vl_speller *speller, const char *candidate) {
  size_t length = strlen(speller->word);
  size_t candidate_length = strlen(candidate);
  if (length > longest_word || candidate_length > longest_word) {
    return;
  }
  size_t distance = edit_distance(speller->word, length, candidate, candidate_length);
  bool is_part =
      least(length, candidate_length) >= 3 &&
      (strstr(candidate, speller->word) != NULL || strstr(speller->word, candidate) != NULL);
  if (!is_part && (distance > 1 + length / 5 || distance > length)) {
    return;
  }
  /* Ties go by the alphabet, since a table's keys come in no fixed order. */
  if (speller->nearest == NULL || distance < speller->distance ||
      (distance == speller->distance && strcmp(candidate, speller->nearest) < 0)) {
    speller->nearest = candidate;
    speller->distance = distance;
  }
}

void vl_speller_try_keys(vl_speller *speller, lua_State *L, int table) {
  table = lua_absindex(L, table);
  if (!lua_istable(L, table)) {
    return;
  }
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TSTRING) {
      vl_speller_try(speller, lua_tostring(L, -2));
    }
  }
}

const char *vl_lua_push_suggestion(lua_State *L, const vl_speller *speller) {
  return speller->nearest != NULL ? lua_pushfstring(L, "; did you mean '%s'?", speller->nearest)
                                  : lua_pushliteral(L, "");
}
