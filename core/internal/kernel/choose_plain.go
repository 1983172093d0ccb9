//go:build !(goexperiment.simd && wasm)

package kernel

var (
	manhattan  = manhattanPlain
	mismatches = mismatchesPlain
	squares    = squaresPlain
	mixed      = mixedPlain
	extend     = extendPlain
	census     = censusPlain
	next       = nextPlain
	bound      = boundPlain
	distance   = (*Gauge).distancePlain
	distances  = (*Gauge).distancesPlain
	addGaps    = (*Gauge).addGapsPlain
	addRatios  = (*Gauge).addRatiosPlain
)
