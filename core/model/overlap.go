package model

import (
	"math"

	"importances/core/chance"
	"importances/core/information"
)

// Overlap is measured in overlapParts bins, on overlapRows, and counts beyond overlapDeviations of chance.
const (
	overlapParts      = 8
	overlapRows       = 3000
	overlapDeviations = 3
)

// Overlap is the mutual information of two candidates beyond chance, in nats. The less of it there is, the less of
// what one tells about the target can be told by the other.
func (c *Choice) Overlap(a, b int) float64 {
	first, second := &c.sample.inputs[a][0], &c.sample.inputs[b][0]
	rows := min(len(first.Codes), overlapRows)
	across, up := first.coarseCodes(overlapParts), second.coarseCodes(overlapParts)
	const side = overlapParts + 1
	counts := make([]int32, side*side)
	for row, code := range first.Codes[:rows] {
		counts[int(across[code])*side+int(up[second.Codes[row]])]++
	}
	joint := information.FromCounts(counts, side)
	freedom := (levelsUsed(joint.Features) - 1) * (levelsUsed(joint.Targets) - 1)
	if freedom == 0 {
		return 0
	}
	gPerNat := float64(2 * rows)
	if joint.MutualInformation()*gPerNat < chance.ChiSquaredQuantile(freedom, overlapDeviations) {
		return 0
	}
	return math.Max(0, joint.MutualInformation()-float64(freedom)/gPerNat)
}

func levelsUsed(sizes []int32) int {
	used := 0
	for _, size := range sizes {
		used += min(int(size), 1)
	}
	return used
}
