/* What the benchmarks in C share. */
#ifndef VOLLEY_BENCH_SUPPORT_H
#define VOLLEY_BENCH_SUPPORT_H

/* Appends a line to the file that $BENCH_LOG names, if it does. */
void log_row(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* This thread's CPU time. */
double cpu_seconds(void);

#endif
