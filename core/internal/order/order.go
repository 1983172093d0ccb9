// Package order sorts, ranks, bins and hashes. One sort of a column serves its ranks, its bins and its neighbours.
//
// The loops over rows avoid calls and unpredictable branches, which are slow in Go's WebAssembly.
package order

// Resize returns a slice of length n, in the memory of s if that is large enough. Its content is unspecified.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Sequence returns 0, 1, ..., n-1.
func Sequence(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}
