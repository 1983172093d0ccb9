//go:build !(goexperiment.simd && wasm)

package kernel

// Without WebAssembly's vectors, each kernel is its plain twin.
var (
	manhattan16       = manhattanPlain[uint16]
	manhattan32       = manhattanPlain[uint32]
	hamming           = hammingPlain
	squaredEuclidean  = squaredEuclideanPlain
	cappedDifferences = cappedDifferencesPlain

	nextWithin     = nextWithinPlain
	nextWithinEach = nextWithinEachPlain
	kthUpperBound  = kthUpperBoundPlain
	insertSorted   = insertSortedPlain

	distance       = (*Metric).distancePlain
	addDifferences = (*Metric).addDifferencesPlain
	addRatios      = (*Metric).addRatiosPlain

	summarise  = summarisePlain
	scale      = scalePlain
	countCodes = countCodesPlain
)
