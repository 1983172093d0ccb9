// Package count holds the arithmetic on contingency tables that the information measures share.
//
// A table is a flat slice of counts, row after row: one row for each value of a feature f, and one column for each
// value of a target y. Its width is the number of columns.
package count

// Code is the type of a column's codes: 0, 1, 2, ... and -1 for missing.
type Code interface{ int16 | int32 }

// CrossTabulate counts the pairs of f and y: for each i it adds one to counts[f[i]*width + y[i] + offset].
// An offset of width + 1 gives missing values the first row and the first column. y must be as long as f.
func CrossTabulate[F, Y Code](counts []int32, f []F, y []Y, width, offset int) {
	y = y[:len(f)]
	for i, code := range f {
		counts[int(code)*width+int(y[i])+offset]++
	}
}
