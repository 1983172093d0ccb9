package information

import "math"

// The measures in this file are plug-in estimates: each probability is a count divided by the number of rows.
// All are 0 for a table without rows.

// MutualInformation is I(f; y), in nats, for two columns of codes of equal length. See [Joint.MutualInformation].
func MutualInformation[F, Y Code](f []F, y []Y) float64 { return Tabulate(f, y).MutualInformation() }

// ConditionalEntropy is H(y|f), in nats, for two columns of codes of equal length. See [Joint.ConditionalEntropy].
func ConditionalEntropy[Y, F Code](y []Y, f []F) float64 { return Tabulate(f, y).ConditionalEntropy() }

// Surprise is the pointwise mutual information of one of the Cells, in nats:
//
//	ln(p(f,y) / (p(f) p(y)))
//
// It is positive if the pair is commoner than it would be in unrelated columns.
func (j *Joint) Surprise(cell Cell) float64 {
	marginalProduct := float64(j.Features[cell.Feature]) * float64(j.Targets[cell.Target])
	return math.Log(float64(cell.Count) * float64(j.N) / marginalProduct)
}

// MutualInformation is the uncertainty about the target that the feature removes, in nats:
//
//	I(f; y) = Σ p(f,y) ln(p(f,y) / (p(f) p(y))) = H(y) - H(y|f)
//
// It is not corrected for bias, so it is above 0 even for unrelated columns: the more so, the more values they have.
func (j *Joint) MutualInformation() float64 {
	sum := 0.0
	for _, cell := range j.Cells {
		sum += float64(cell.Count) * j.Surprise(cell)
	}
	return max(perRow(sum, j.N), 0) // rounding can take the sum below 0
}

// ConditionalEntropy is the uncertainty about the target that is left once the feature is known, in nats:
//
//	H(y|f) = -Σ p(f) Σ p(y|f) ln p(y|f)
func (j *Joint) ConditionalEntropy() float64 {
	sum := 0.0
	for _, cell := range j.Cells {
		n := float64(cell.Count)
		sum += n * math.Log(float64(j.Features[cell.Feature])/n)
	}
	return perRow(sum, j.N)
}

// TargetEntropy is H(y) = -Σ p(y) ln p(y), in nats.
func (j *Joint) TargetEntropy() float64 { return entropyOfCounts(j.Targets, j.N) }

// FeatureEntropy is H(f) = -Σ p(f) ln p(f), in nats.
func (j *Joint) FeatureEntropy() float64 { return entropyOfCounts(j.Features, j.N) }

// entropyOfCounts is the entropy of counts that sum to total.
func entropyOfCounts(counts []int32, total int) float64 {
	sum := 0.0
	for _, n := range counts {
		if n > 0 {
			sum += float64(n) * math.Log(float64(total)/float64(n))
		}
	}
	return perRow(sum, total)
}

// perRow turns a sum over rows into a mean. The empty sum gives 0.
func perRow(sum float64, rows int) float64 { return sum / float64(max(rows, 1)) }

// Divergences shows which values of the feature carry the information. For each value v, indexed like Features,
// it gives in nats
//
//	KL(p(y|f=v) ‖ p(y)) = Σ p(y|f=v) ln(p(y|f=v) / p(y))
//
// Their mean, weighted by Features, is the mutual information. A value that does not occur gets 0.
func (j *Joint) Divergences() []float64 {
	divergences := make([]float64, len(j.Features))
	for _, cell := range j.Cells {
		conditional := float64(cell.Count) / float64(j.Features[cell.Feature])
		divergences[cell.Feature] += conditional * j.Surprise(cell)
	}
	for v, divergence := range divergences {
		divergences[v] = max(divergence, 0) // rounding can take a sum below 0
	}
	return divergences
}

// GainRatio is I(f; y) / H(f), in [0, 1], which holds back features with many values (Quinlan 1986).
// It is 0 for a constant feature.
func (j *Joint) GainRatio() float64 { return share(j.MutualInformation(), j.FeatureEntropy()) }

// SymmetricUncertainty is 2·I(f; y) / (H(f) + H(y)), in [0, 1]. It is 0 if both columns are constant.
func (j *Joint) SymmetricUncertainty() float64 {
	return share(2*j.MutualInformation(), j.FeatureEntropy()+j.TargetEntropy())
}

// share is part / whole, and 0 if whole is 0. Rounding cannot take it above 1.
func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return min(part/whole, 1)
}
