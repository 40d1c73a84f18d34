#include "core/check.h"
#include "pacer.h"

static void the_display_rate_changes_no_count(void **state) {
  (void)state;
  const int frame_rates[] = {24, 60, 144, 1000};
  for (int i = 0; i < 4; i++) {
    vl_pacer pacer = vl_pacer_start(60, 7);
    int ticks = 0;
    for (int frame = 0; frame <= 10 * frame_rates[i]; frame++) {
      double elapsed = (double)frame / frame_rates[i];
      ticks += vl_pacer_advance(&pacer, 7 + elapsed, 1);
      /* What is drawn is always exactly as old as the real time that has passed. */
      assert_near((ticks - 1 + pacer.fraction) / 60, elapsed, 1e-9);
    }
  }
}

static void a_suspension_is_not_made_up(void **state) {
  (void)state;
  vl_pacer pacer = vl_pacer_start(60, 0);
  assert_int_equal(vl_pacer_advance(&pacer, 0.001, 1), 1);
  assert_in_range(vl_pacer_advance(&pacer, 5.001, 1), 1, 6);
  assert_int_equal(vl_pacer_advance(&pacer, 5.001 + 1.0 / 60, 1), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_display_rate_changes_no_count),
                                     cmocka_unit_test(a_suspension_is_not_made_up)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
