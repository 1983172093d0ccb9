package importance

import (
	"context"
	"math"

	"importances/core/internal/order"
	"importances/core/task"
)

const (
	// partnerAlpha is the chance, at most, that a table of pure noise has any partner.
	partnerAlpha = 0.01
	// pairShare is the part of a column's p-value that is spent on its pairs.
	pairShare = 0.1
)

// Result is a column's importance with its evidence.
type Result struct {
	// Value lies in [0, H(y)]. Order is the same before it was clamped.
	Value, Order float64
	// Low and High are a 95% interval for the information beyond chance, widened to hold Value.
	Low, High float64
	// Chance is what was taken off for the spread of chance.
	Chance float64
	P, Q   float64
	// Partner is the column that raised Value, or -1. Then Hidden is set if the column shows nothing alone.
	Partner int
	Hidden  bool
}

// Combine searches for partners and gives each column its result. The columns must come in an order that
// depends only on their content, the likeliest first: it breaks ties, and decides which are the anchors, those tried
// with every other.
func Combine(ctx context.Context, target *Target, singles []*Single, exact bool) (results []Result, anchors int, err error) {
	b := &board{Rows: len(target.Codes), Columns: len(singles)}
	for i := range b.Layers {
		b.Layers[i] = newLayer(&target.Grids[i], singles, i)
	}
	anchors = affordable(len(singles), b.Rows, exact)
	best, tried, err := b.findLeads(ctx, anchors)
	if err != nil {
		return nil, 0, err
	}
	results = make([]Result, len(singles))
	for i, single := range singles {
		r, e := &results[i], single.Best
		r.Partner, r.P = -1, min(1, single.P/(1-pairShare))
		for _, l := range best[i] {
			if err := task.Step(ctx, "Checking pairs", float64(i)/float64(len(singles))); err != nil {
				return nil, 0, err
			}
			other := l.A + l.B - i
			together, p := b.given(i, other, l.Resolution)
			_, back := b.given(other, i, l.Resolution)
			if p = max(p, back); p*float64(tried) > partnerAlpha || b.onlyAdjusts(l) {
				continue
			}
			r.P = min(r.P, p*float64(len(pairResolutions)*(len(singles)-1))/pairShare)
			// A gain of less than a tenth is not worth the longer story.
			if together.Bound > e.Bound+1e-12 && together.Bound > 1.1*single.Best.Bound {
				e, r.Partner = together, other
				r.Hidden = single.P > 0.01 || single.Best.Bound < together.Bound/20
			}
		}
		clamp := func(nats float64) float64 { return min(max(nats, 0), target.Entropy) }
		r.Order, r.Value, r.Chance = e.Bound, clamp(math.Round(e.Bound*1e12)/1e12), e.Excess-e.Bound
		r.Low, r.High = min(r.Value, clamp(e.Excess-1.96*e.Error)), max(r.Value, clamp(e.Excess+1.96*e.Error))
	}
	adjust(results)
	return results, anchors, nil
}

// adjust sets the q-values of Benjamini and Hochberg.
func adjust(results []Result) {
	ps := make([]float64, len(results))
	for i, r := range results {
		ps[i] = r.P
	}
	ascending, q := order.Sort(ps).Rows, 1.0
	for place := len(ps); place > 0; place-- {
		r := &results[ascending[place-1]]
		q = math.Min(q, r.P*float64(len(ps))/float64(place))
		r.Q = q
	}
}
