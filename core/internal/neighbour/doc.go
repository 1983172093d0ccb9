// Package neighbour finds each row's true nearest rows, without holding all the distances.
//
// It is a brute-force search in two steps, known as filter and refine:
//
//   - Filter. Tasks measure coarse distances on a compact copy of the table (QuantisedRows), whose error has a known
//     bound. They keep as a candidate every row within that error of the K-th nearest (kthBounds).
//   - Refine. The goroutine that owns the table gathers the candidates, and measures again in float64 only those
//     whose place is in doubt (exactRefiner).
//
// A row is an index into the table. A position is an index into the order in which one search lays the rows out
// (layout), and of two equally near rows the one at the earlier position wins.
package neighbour
