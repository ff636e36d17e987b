/* One tick, in place and a row at a time, with each side's flux worked out once. */

#include <stdint.h>

typedef struct {
    double edge, share, creep_x, creep_z, drying, drying_step;
    int32_t *grid;    /* side x side, with a rim of one cell. */
    int32_t *scratch; /* Three rows of `side`. */
    int64_t side;
    double due;
    int64_t beyond, evaporated;
} Film;

/* Unlike fmaxf, this vectorises without -ffast-math. */
static inline float greater(float a, float b) { return a > b ? a : b; }

static void fluxes(const Film *f, const int32_t *restrict row, const int32_t *restrict next,
                   int32_t *restrict right, int32_t *restrict ahead) {
    const float edge = f->edge, trail = 0.5f * edge, share = f->share;
    const float creep_x = f->creep_x, creep_z = f->creep_z;
    const int64_t count = f->side - 1;
    for (int64_t i = 0; i < count; i++) {
        const float head = greater(row[i], edge), loose = greater(row[i], trail) - trail;
        right[i] = share * (head - greater(row[i + 1], edge)) + creep_x * loose;
        ahead[i] = share * (head - greater(next[i], edge)) + creep_z * loose;
    }
}

static void update(int64_t count, int32_t *restrict row, const int32_t *restrict right,
                   const int32_t *restrict behind, const int32_t *restrict ahead) {
    for (int64_t i = 1; i <= count; i++) row[i] += right[i - 1] - right[i] + behind[i] - ahead[i];
}

static int64_t sum(int64_t count, const int32_t *values) {
    int64_t total = 0;
    for (int64_t i = 0; i < count; i++) total += values[i];
    return total;
}

static void dry(Film *f, int32_t depth) {
    int64_t total = 0;
    int32_t *cells = f->grid;
    for (int64_t i = 0, count = f->side * f->side; i < count; i++) {
        const int32_t taken = cells[i] < depth ? cells[i] : depth;
        cells[i] -= taken;
        total += taken;
    }
    f->evaporated += total;
}

/* The rim stays dry: what would flow onto it is counted instead. */
void step(Film *f) {
    const int64_t side = f->side, cells = side - 2;
    int32_t *right = f->scratch, *behind = right + side, *ahead = behind + side;
    fluxes(f, f->grid, f->grid + side, right, behind);
    f->beyond -= sum(cells, behind + 1);
    for (int64_t j = 1; j <= cells; j++) {
        int32_t *row = f->grid + j * side, *spare = behind;
        fluxes(f, row, row + side, right, ahead);
        update(cells, row, right, behind, ahead);
        f->beyond += right[cells] - right[0];
        behind = ahead, ahead = spare;
    }
    f->beyond += sum(cells, behind + 1);
    f->due += f->drying;
    if (f->due >= f->drying_step) {
        dry(f, f->due);
        f->due -= (int32_t)f->due;
    }
}
