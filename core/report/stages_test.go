package report_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"importances/core/ingest"
	"importances/core/report"
	"importances/core/table"
)

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestQuestionsLeaveTheTableAndEachOtherAlone(t *testing.T) {
	dataset := &ingest.Dataset{Table: table.Table{Columns: planted(newMaker(300), 3)}}
	before := fmt.Sprint(*dataset)
	used := report.New(dataset)
	for _, analysis := range []report.Analysis{
		{Target: "y", Metrics: everyMetric()},
		{Target: "main", Bins: 4, Select: "jmi"},
		{Target: "y", Metrics: []string{"mi"}, Bins: 4},
		{Target: "y", Select: "mrmr"},
	} {
		got, err := used.Rank(t.Context(), analysis)
		want, wantErr := report.New(dataset).Rank(t.Context(), analysis)
		if err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if asJSON(t, got) != asJSON(t, want) {
			t.Errorf("%+v: earlier questions changed the report", analysis)
		}
		if _, err := used.Curve(t.Context(), analysis); err != nil {
			t.Fatal(err)
		}
	}
	if fmt.Sprint(*dataset) != before {
		t.Error("the table has changed")
	}
}

func TestAPartialReportLacksOnlyTheSlowScoresAndStaysAsItWas(t *testing.T) {
	var partial *report.Report
	var whenSent string
	whole := rankColumns(t, report.Analysis{OnPartial: func(r *report.Report) {
		partial, whenSent = r, asJSON(t, r)
	}}, planted(newMaker(300), 3)...)
	if asJSON(t, partial) != whenSent {
		t.Error("the partial report changed after it was sent")
	}
	if !slices.Equal(names(partial), names(whole)) || !slices.Equal(partial.Selection, whole.Selection) {
		t.Errorf("got %v and %v, want %v and %v", names(partial), partial.Selection, names(whole), whole.Selection)
	}
	if partial.Features[0].Scores["relieff"] != nil || whole.Features[0].Scores["relieff"] == nil {
		t.Error("Relief should be in the whole report alone")
	}
}
