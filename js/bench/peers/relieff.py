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
        distances = np.full((2, K), np.float32(1e30))
        nearest = np.zeros((2, K), np.int64)
        here = x[row]
        for other in range(rows):
            there = x[other]
            distance = np.float32(0)
            if categorical:
                for c in range(columns):
                    distance += np.float32(here[c] != there[c])
            else:
                for c in range(columns):
                    distance += abs(here[c] - there[c])
            side = y[other]
            if distance < distances[side, K - 1] and other != row:
                slot = K - 1
                while slot and distances[side, slot - 1] > distance:
                    distances[side, slot], nearest[side, slot] = distances[side, slot - 1], nearest[side, slot - 1]
                    slot -= 1
                distances[side, slot], nearest[side, slot] = distance, other
        for side in range(2):
            sign = np.float32(-1 if side == y[row] else 1)
            for other in nearest[side]:
                for c in range(columns):
                    difference = abs(here[c] - x[other, c])
                    terms[row, c] += sign * (np.float32(difference > 0) if categorical else difference)
    return terms.sum(axis=0) / (rows * K)
