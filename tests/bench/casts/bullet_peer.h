/* Bullet's sweep test, for C. */
#ifndef VOLLEY_BENCH_BULLET_PEER_H
#define VOLLEY_BENCH_BULLET_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bullet_level bullet_level;

/* Borrows both arrays until bullet_close. */
bullet_level *bullet_open(const float *positions, int vertex_count, const unsigned *indices,
                          int triangle_count, float radius);
void bullet_close(bullet_level *place);
/* The share of the way at which the sphere hits; 1 for a miss. */
float bullet_sweep(bullet_level *place, const float from[3], const float to[3]);

#ifdef __cplusplus
}
#endif

#endif
