//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"

	"importances/core/csv"
	"importances/core/report"
)

func TestJSONMatchesTheStandardLibrary(t *testing.T) {
	text := "\"a \"\"b\"\"\\\n\x01é\",empty,x,y\nu,,1e-30,0\nv,,2,0\nw,,8,1\nw,,9e30,1\n"
	data, err := report.Open(context.Background(), csv.Bytes([]byte(text)), csv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ranked, err := data.Rank(context.Background(), report.Analysis{Target: "y"})
	if err != nil {
		t.Fatal(err)
	}
	described, _ := data.Describe(context.Background())
	for _, value := range []any{ranked, described} {
		var got, want any
		standard, _ := json.Marshal(value)
		if err := json.Unmarshal(toJSON(value), &got); err != nil {
			t.Fatal(err)
		}
		if _ = json.Unmarshal(standard, &want); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %s\nwant %s", toJSON(value), standard)
		}
	}
}
