package order

import "math"

// These hashes are the same on every run and platform. They break ties and draw samples, so a change to any of
// them changes results. They are not cryptographic.

// Mix scrambles 64 bits, one to one. It is the output function of the SplitMix64 generator.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// HashNumber hashes a number. Different numbers get different hashes, but both zeros are alike, and so is every NaN.
func HashNumber(v float64) uint64 {
	pattern := math.Float64bits(v + 0) // adding 0 turns -0 into 0
	if pattern&^signBit > infinityBits {
		pattern = infinityBits + 1 // one pattern for every NaN
	}
	// Mix(0) is 0, which would vanish from a sum or a product of hashes.
	return Mix(pattern + 1)
}

// HashText hashes a string by the steps of FNV-1a, starting from its length, and mixes the result.
func HashText(text string) uint64 {
	const fnvPrime = 0x100000001b3
	hash := uint64(len(text))
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * fnvPrime
	}
	return Mix(hash)
}
