package differential

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// cellMaker draws a cell. Signal is a standard normal number that a row's cells share, which makes them related.
type cellMaker func(random *rand.Rand, signal float64) string

func format(number float64) string { return strconv.FormatFloat(number, 'g', -1, 64) }

func normal(random *rand.Rand, signal float64) string { return format(signal + random.NormFloat64()) }

func noise(random *rand.Rand, _ float64) string { return format(random.NormFloat64()) }

func constant(*rand.Rand, float64) string { return "7" }

func tied(random *rand.Rand, signal float64) string {
	return format(math.Round(signal+random.NormFloat64()) / 2)
}

func outlying(random *rand.Rand, signal float64) string {
	if random.IntN(40) == 0 {
		return format(1e12 * random.NormFloat64())
	}
	return normal(random, signal)
}

func scaled(factor float64) cellMaker {
	return func(random *rand.Rand, signal float64) string {
		return format(factor * (signal + random.NormFloat64()))
	}
}

func extreme(random *rand.Rand, _ float64) string {
	extremes := []float64{math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64, 0, 1, 1 << 53, 1e-308}
	return format(extremes[random.IntN(len(extremes))])
}

func labels(levels int) cellMaker {
	return func(random *rand.Rand, signal float64) string {
		uniform := math.Erfc((signal+random.NormFloat64())/2) / 2 // the sum has variance 2
		return fmt.Sprintf("é%d", int(uniform*float64(levels)))
	}
}

func missing(share float64, present cellMaker) cellMaker {
	return func(random *rand.Rand, signal float64) string {
		if random.Float64() < share {
			return ""
		}
		return present(random, signal)
	}
}

// recipe describes a table. Its features take turns among the makers.
type recipe struct {
	name           string
	rows, features int
	target         cellMaker
	makers         []cellMaker
}

// The sizes are odd, so that the vector loops have remainders.
var recipes = []recipe{
	{"wide and mostly categorical", 67, 211, labels(2), []cellMaker{labels(2), labels(3), labels(5), labels(17), normal}},
	{"missing values", 331, 13, missing(0.1, labels(3)), []cellMaker{
		missing(0.3, normal), missing(0.2, labels(4)), missing(0.9, normal), missing(1, normal), normal,
	}},
	{"ties", 257, 9, tied, []cellMaker{tied, labels(2), constant}},
	{"outliers", 301, 11, outlying, []cellMaker{outlying, normal, noise}},
	{"extremes", 129, 7, labels(2), []cellMaker{extreme, scaled(1e300), scaled(1e-300), normal}},
	{"an extreme target", 97, 5, scaled(1e300), []cellMaker{normal, extreme, labels(3)}},
	{"many classes", 903, 7, labels(60), []cellMaker{normal, labels(300), labels(7), noise}},
	{"long", 2501, 19, labels(2), []cellMaker{normal, noise, noise}},
	{"tiny", 5, 3, normal, []cellMaker{normal, labels(2)}},
}

// draw makes the table as CSV, with the target in the column y.
func (r recipe) draw(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for feature := range r.features {
		fmt.Fprintf(&text, "x%d,", feature)
	}
	text.WriteString("y\n")
	for range r.rows {
		signal := random.NormFloat64()
		for feature := range r.features {
			maker := r.makers[feature%len(r.makers)]
			text.WriteString(maker(random, signal) + ",")
		}
		text.WriteString(r.target(random, signal) + "\n")
	}
	return text.String()
}
