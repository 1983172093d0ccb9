package diagnose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"importances/core/table"
)

// The search for a target that is a linear function of several columns. These are judgements.
const (
	// It looks at linearRows rows, needs leastLinearRows, and takes up to maxTerms columns.
	linearRows, leastLinearRows = 400, 40
	maxTerms                    = 12
	// Rows are chosen to be complete in the best completeColumns, of those that lack at most one value in rowsPerMissing.
	completeColumns, rowsPerMissing = 12, 5
	// A fit is exact if it leaves under exactShare of the variance, which allows for rounding.
	exactShare = 1e-5
	// signTolerance is how near a coefficient must be to a whole number.
	signTolerance = 0.02
)

// term is a column with its coefficient.
type term struct {
	place       int
	coefficient float64
}

// findLinear finds a few columns of which the target is an exact linear function, by forward regression.
// The rows come in a random order. It returns nil if there are none.
func findLinear(columns []table.Column, target []float64, rows []int32) []term {
	if target == nil {
		return nil
	}
	rows = completeRows(columns, rows)
	if len(rows) < leastLinearRows {
		return nil
	}
	fit := regression{left: centredAt(target, rows)}
	total := floats.Dot(fit.left, fit.left)
	for place := range columns {
		if columns[place].Kind == table.Numeric {
			values := centredAt(columns[place].Numbers, rows)
			fit.others = append(fit.others, regressor{place: place, left: values, squares: floats.Dot(values, values)})
		}
	}
	for len(fit.taken) < min(maxTerms, len(rows)/4) && fit.takeBest() {
		if floats.Dot(fit.left, fit.left) < exactShare*total {
			return fit.terms(total)
		}
	}
	return nil
}

func completeRows(columns []table.Column, rows []int32) []int32 {
	rows = slices.Clone(rows[:min(len(rows), rowsPerMissing*linearRows)])
	for _, column := range columns[:min(len(columns), completeColumns)] {
		complete := slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return !column.Has(int(row)) })
		if rowsPerMissing*(len(rows)-len(complete)) <= len(rows) {
			rows = complete
		}
	}
	return rows[:min(len(rows), linearRows)]
}

// centredAt gives the values at some rows, less their mean. If one is missing, all are NaN.
func centredAt(values []float64, rows []int32) []float64 {
	taken := table.Gather(values, rows)
	floats.AddConst(-floats.Sum(taken)/float64(len(taken)), taken)
	return taken
}

// regression is least squares by modified Gram–Schmidt: each column that is taken is projected out of the target and
// of the other columns.
type regression struct {
	// left is what remains of the target, and along holds its projection on each column taken.
	left          []float64
	along         []float64
	taken, others []regressor
}

type regressor struct {
	place int
	// left and along are as for the target, and squares is the sum of squares that the column started with.
	left, along []float64
	squares     float64
}

// takeBest takes the column that most reduces what is left. It reports false if none can.
func (r *regression) takeBest() bool {
	const leastIndependence = 1e-12
	best, bestFit := -1, 0.0
	for i, other := range r.others {
		product, squares := floats.Dot(other.left, r.left), floats.Dot(other.left, other.left)
		// Both tests are false for NaN.
		if fit := product * product / squares; squares > leastIndependence*other.squares && fit > bestFit {
			best, bestFit = i, fit
		}
	}
	if best < 0 {
		return false
	}
	taken := r.others[best]
	r.others = slices.Delete(r.others, best, best+1)
	r.taken = append(r.taken, taken)
	squares := floats.Dot(taken.left, taken.left)
	projectOut := func(left []float64) float64 {
		along := floats.Dot(left, taken.left) / squares
		floats.AddScaled(left, -along, taken.left)
		return along
	}
	r.along = append(r.along, projectOut(r.left))
	for i := range r.others {
		r.others[i].along = append(r.others[i].along, projectOut(r.others[i].left))
	}
	return true
}

// terms solves for the coefficients by back substitution, and drops the columns that turn out not to be needed.
func (r *regression) terms(total float64) []term {
	coefficients := slices.Clone(r.along)
	var terms []term
	for i, taken := range slices.Backward(r.taken) {
		floats.AddScaled(coefficients[:i], -coefficients[i], taken.along)
		if coefficients[i]*coefficients[i]*taken.squares > exactShare*total {
			terms = append(terms, term{place: taken.place, coefficient: coefficients[i]})
		}
	}
	slices.Reverse(terms)
	return terms
}

// isPlainSum reports whether every term is added or taken off just once.
func isPlainSum(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return math.Abs(math.Abs(t.coefficient)-1) > signTolerance })
}
