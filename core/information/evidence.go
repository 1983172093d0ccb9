package information

import "math"

// emptyCellRows is Haldane's correction. It is added to both counts of a bin that lacks one class.
const emptyCellRows = 0.5

// WeightOfEvidence gives ln(a/b) and (a - b)·ln(a/b), where a and b are a bin's shares of all positive rows and of
// all others. Where one is 0, both get half a row more inside the logarithm, but never so as to turn its sign.
func WeightOfEvidence(positives, others, allPositives, allOthers int) (weight, informationValue float64) {
	a, b := float64(positives)/float64(allPositives), float64(others)/float64(allOthers)
	weight = math.Log(a / b)
	if positives == 0 || others == 0 {
		weight = math.Log((a + emptyCellRows/float64(allPositives)) / (b + emptyCellRows/float64(allOthers)))
	}
	if (a-b)*weight <= 0 {
		return 0, 0
	}
	return weight, (a - b) * weight
}

// InformationValue is the sum of the feature's bins' parts of it. The target must have two classes, none missing.
func (j *Joint) InformationValue() float64 {
	firstClass := make([]int32, len(j.Features))
	for _, cell := range j.Cells {
		if cell.Target == 1 {
			firstClass[cell.Feature] = cell.Count
		}
	}
	sum := 0.0
	for bin, rows := range j.Features {
		_, part := WeightOfEvidence(int(firstClass[bin]), int(rows-firstClass[bin]), int(j.Targets[1]), int(j.Targets[2]))
		sum += part
	}
	return sum
}
