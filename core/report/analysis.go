package report

import (
	"cmp"
	"math"
	"slices"

	"importances/core/chance"
	"importances/core/fault"
	"importances/core/information"
	"importances/core/problem"
	"importances/core/relief"
	"importances/core/score"
)

// Analysis says what to compute. Only Target is needed.
type Analysis struct {
	// Target names the column to be explained.
	Target string `json:"target"`
	// Metrics lists the ids of the only metrics to compute. The first sets the order.
	Metrics []string `json:"metrics,omitempty"`
	// Exclude lists columns to leave out.
	Exclude []string `json:"exclude,omitempty"`
	// Include lists identifiers and constants to rank like any other column.
	Include []string `json:"include,omitempty"`
	// Group names the column that says whose row it is, or is false for none. By default it is worked out.
	Group any `json:"group,omitempty" ts:"string | false"`
	// Time names the column that orders the rows in time, or is false for none. By default it is worked out.
	Time any `json:"time,omitempty" ts:"string | false"`
	// K is the number of neighbours for Relief (default 10).
	K int `json:"k,omitempty"`
	// Bins is the number of bins for numbers (default 10).
	Bins int `json:"bins,omitempty"`
	// Smoothing is the Relief ratio's s (default 1). With 0 it is the plain ratio.
	Smoothing *float64 `json:"smoothing,omitempty"`
	// Select is how to choose columns: "recommended" (the default), "top", "fdr", "mrmr", "jmi" or "cmim".
	Select string `json:"select,omitempty"`
	// Top is how many to choose with "top", "mrmr", "jmi" or "cmim" (default 10). By itself it means "top".
	Top int `json:"top,omitempty"`
	// FDR is the false discovery rate below which a column counts as beating chance (default 0.05).
	FDR float64 `json:"fdr,omitempty"`
	// Exact turns off the sampling and screening that keep large tables quick.
	Exact bool `json:"exact,omitempty"`
	// OnPartial, if set, gets the report so far, before the short list and again before the slow metrics.
	OnPartial func(*Report) `json:"-"`

	// onlyOrder is for the curve, which needs no more of a short list than its order.
	onlyOrder bool
}

const (
	defaultTop       = 10
	defaultSmoothing = 1.0
)

// Check returns an error if an option has a value that it cannot take.
func (a *Analysis) Check() error {
	switch {
	case a.K < 0 || a.K > relief.MaxK:
		return fault.Option("k", a.K, "from 1 to 1000")
	case a.Bins != 0 && (a.Bins < 2 || a.Bins > information.MaxBins):
		return fault.Option("bins", a.Bins, "from 2 to 1000")
	case a.Smoothing != nil && !within(*a.Smoothing, 0, math.MaxFloat32):
		return fault.Option("smoothing", *a.Smoothing, "0 or more")
	case a.Select != "" && !slices.Contains(selectors, a.Select):
		return fault.Unknown("option", a.Select, selectors)
	case a.Top < 0:
		return fault.Option("top", a.Top, "1 or more")
	case !within(a.FDR, 0, 1):
		return fault.Option("fdr", a.FDR, "from 0 to 1")
	case a.selectsByEvidence() && a.Top > 0:
		return fault.New("bad-option",
			"The selection %s decides by itself how many to take. Leave top out, or select top.", a.Select)
	case a.selectsByEvidence() && !a.wantsImportance():
		return fault.New("bad-option", "The selection %s needs the metric importance. Add it to metrics.", a.Select)
	}
	if _, err := roleOf("group", a.Group); err != nil {
		return err
	}
	if _, err := roleOf("time", a.Time); err != nil {
		return err
	}
	return score.CheckIDs(a.Metrics)
}

// within is false for NaN.
func within(value, low, high float64) bool { return value >= low && value <= high }

func (a *Analysis) selectsByEvidence() bool {
	return a.Select == selectRecommended || a.Select == selectFDR
}

func (a *Analysis) selectsGreedily() bool { return slices.Contains(greedySelectors, a.Select) }

func (a *Analysis) wantsImportance() bool {
	return len(a.Metrics) == 0 || slices.Contains(a.Metrics, score.ImportanceID)
}

// withDefaults fills in every default but the metrics, which depend on the problem.
func (a Analysis) withDefaults() Analysis {
	if a.Select == "" {
		a.Select = selectTop
		if a.Top == 0 && a.wantsImportance() {
			a.Select = selectRecommended
		}
	}
	if a.selectsByEvidence() {
		a.FDR = cmp.Or(a.FDR, chance.Significant)
	} else {
		a.Top = cmp.Or(a.Top, defaultTop)
	}
	a.K = cmp.Or(a.K, relief.DefaultK)
	a.Bins = cmp.Or(a.Bins, information.DefaultBins)
	a.Smoothing = cmp.Or(a.Smoothing, new(defaultSmoothing))
	return a
}

// problemOptions takes an analysis that has passed Check.
func (a *Analysis) problemOptions() problem.Options {
	group, _ := roleOf("group", a.Group)
	time, _ := roleOf("time", a.Time)
	return problem.Options{
		Target:  a.Target,
		Exclude: a.Exclude,
		Include: a.Include,
		Bins:    a.Bins,
		Group:   group,
		Time:    time,
		FDR:     cmp.Or(a.FDR, chance.Significant),
		Exact:   a.Exact,
	}
}

func (a *Analysis) scoreOptions() score.Options {
	return score.Options{Metrics: a.Metrics, K: a.K, Smoothing: *a.Smoothing, BinAll: a.selectsGreedily()}
}
