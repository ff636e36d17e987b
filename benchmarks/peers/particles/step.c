/* One tick: a vectorised pass flies and flags, then the flagged few are tested and swapped out. */

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    double dt, gravity, oldest, floor, bottom, rim, tray_x, tray_z, half_x, half_z;
    float *x, *y, *z, *vx, *vy, *vz, *age;
    double *volume;
    int32_t *slot;
    uint8_t *low; /* With room for a whole number of 8-byte words. */
    int64_t count;
    double on_floor, in_tray;
} Swarm;

static void fly(const Swarm *s, float *restrict x, float *restrict y, float *restrict z,
                const float *restrict vx, float *restrict vy, const float *restrict vz,
                float *restrict age, uint8_t *restrict low) {
    const float dt = s->dt, gain = s->gravity * s->dt, sag = 0.5 * s->gravity * s->dt * s->dt;
    const float floor = s->floor, rim = s->rim, oldest = s->oldest;
    const float tray_x = s->tray_x, tray_z = s->tray_z, half_x = s->half_x, half_z = s->half_z;
    const int64_t count = s->count;
    for (int64_t i = 0; i < count; i++) {
        const float move_x = vx[i] * dt, move_z = vz[i] * dt;
        x[i] += move_x;
        y[i] += vy[i] * dt + sag;
        z[i] += move_z;
        vy[i] += gain;
        age[i] += dt;
        const int by_tray = (y[i] <= rim) & (fabsf(x[i] - tray_x) <= half_x + fabsf(move_x)) &
                            (fabsf(z[i] - tray_z) <= half_z + fabsf(move_z));
        low[i] = by_tray | (y[i] <= floor) | (age[i] > oldest);
    }
}

static int over(const Swarm *s, double x, double z) {
    return (fabs(x - s->tray_x) <= s->half_x) & (fabs(z - s->tray_z) <= s->half_z);
}

/* Books a particle's volume where it has landed, and says whether it is spent. */
static int lands(Swarm *s, int64_t i) {
    if (s->age[i] > s->oldest) return 1;
    const double x = s->x[i], y = s->y[i], z = s->z[i];
    const double drop = (0.5 * s->gravity * s->dt - s->vy[i]) * s->dt;
    /* The seconds since it came through the rim's plane, or since the tick began. */
    const double since = y + drop > s->rim ? s->dt * (s->rim - y) / drop : s->dt;
    const int entered = over(s, x - s->vx[i] * since, z - s->vz[i] * since) & (y + drop >= s->bottom);
    if (entered & ((y <= s->bottom) | !over(s, x, z))) {
        s->in_tray += s->volume[i];
        return 1;
    }
    if (y > s->floor) return 0;
    s->on_floor += s->volume[i];
    return 1;
}

static void swap_out(Swarm *s, int64_t i) {
    const int64_t last = --s->count;
    s->x[i] = s->x[last], s->y[i] = s->y[last], s->z[i] = s->z[last];
    s->vx[i] = s->vx[last], s->vy[i] = s->vy[last], s->vz[i] = s->vz[last];
    s->age[i] = s->age[last], s->volume[i] = s->volume[last], s->slot[i] = s->slot[last];
}

void step(Swarm *s) {
    fly(s, s->x, s->y, s->z, s->vx, s->vy, s->vz, s->age, s->low);
    memset(s->low + s->count, 0, 8);
    /* Eight flags at a time, and from the end, so that what fills a hole has had its turn. */
    for (int64_t first = s->count & ~7; first >= 0; first -= 8) {
        uint64_t flags;
        memcpy(&flags, s->low + first, 8);
        while (flags) {
            const int bit = 63 - __builtin_clzll(flags);
            flags ^= (uint64_t)1 << bit;
            if (lands(s, first + bit / 8)) swap_out(s, first + bit / 8);
        }
    }
}
