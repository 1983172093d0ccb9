//go:build !(goexperiment.simd && wasm)

package kernel

var (
	manhattan     = manhattanPlain[uint16]
	fineManhattan = manhattanPlain[uint32]
	mismatches    = mismatchesPlain
	squares       = squaresPlain
	mixed         = mixedPlain
	next          = nextPlain
	nextOfEach    = nextOfEachPlain
	insert        = insertPlain
	bound         = boundPlain
	distance      = (*Gauge).distancePlain
	addGaps       = (*Gauge).addGapsPlain
	addRatios     = (*Gauge).addRatiosPlain
	extend        = extendPlain
	scale         = scalePlain
	census        = censusPlain
)
