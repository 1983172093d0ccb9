"""A native ReliefF for two classes and K = 10, built the way the fastest published one (fast-select) is:
Numba, float32, the processor's widest vectors, all cores.
"""

import numba
import numpy as np

K = 10


@numba.njit(parallel=True, fastmath=True, cache=True)
def relieff(x: np.ndarray, y: np.ndarray, categorical: bool) -> np.ndarray:
    rows, columns = x.shape
    terms = np.zeros((rows, columns), np.float32)
    for row in numba.prange(rows):
        gaps = np.full((2, K), np.float32(1e30))
        nearest = np.zeros((2, K), np.int64)
        here = x[row]
        for other in range(rows):
            there, gap = x[other], np.float32(0)
            if categorical:
                for c in range(columns):
                    gap += np.float32(here[c] != there[c])
            else:
                for c in range(columns):
                    gap += abs(here[c] - there[c])
            side = y[other]
            if gap < gaps[side, K - 1] and other != row:
                slot = K - 1
                while slot and gaps[side, slot - 1] > gap:
                    gaps[side, slot], nearest[side, slot] = gaps[side, slot - 1], nearest[side, slot - 1]
                    slot -= 1
                gaps[side, slot], nearest[side, slot] = gap, other
        for side in range(2):
            sign = np.float32(-1 if side == y[row] else 1)
            for other in nearest[side]:
                for c in range(columns):
                    step = abs(here[c] - x[other, c])
                    terms[row, c] += sign * (np.float32(step > 0) if categorical else step)
    return terms.sum(axis=0) / (rows * K)
