package chance

import "importances/core/internal/order"

// Significant is the false discovery rate below which a column counts as beating chance: the conventional 5%.
const Significant = 0.05

// BenjaminiHochberg gives each p-value's q-value: the least false discovery rate at which it is a discovery.
func BenjaminiHochberg(pValues []float64) []float64 {
	ascending := order.Sort(pValues).Rows
	qValues := make([]float64, len(pValues))
	least := 1.0
	for rank := len(pValues); rank > 0; rank-- {
		i := ascending[rank-1]
		least = min(least, pValues[i]*float64(len(pValues))/float64(rank))
		qValues[i] = least
	}
	return qValues
}
