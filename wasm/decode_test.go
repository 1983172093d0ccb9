//go:build js && wasm

package main

import (
	"encoding/json"
	"reflect"
	"strings"
	"syscall/js"
	"testing"
)

// hostWith is a host whose call has these arguments.
func hostWith(request string) host {
	return host{js.Global().Get("Function").New("request", `return {
		request: () => JSON.parse(request),
		join: (items) => items.every((item) => typeof item === "string") ? ["", ...items].join("\0") : null,
	}`).Invoke(request)}
}

type reading struct {
	Skip *int `json:"skip"`
}

type testOptions struct {
	reading
	Target  string              `json:"target"`
	Bins    int16               `json:"bins"`
	Rate    float64             `json:"rate"`
	Exact   bool                `json:"exact"`
	Names   []string            `json:"names"`
	Numbers [][]float64         `json:"numbers"`
	Lists   map[string][]string `json:"lists"`
	Either  any                 `json:"either"`
}

func TestDecodingMatchesTheStandardLibrary(t *testing.T) {
	for _, request := range []string{
		`{}`,
		`{"skip":0,"target":"é","bins":3,"rate":0.5,"exact":true}`,
		`{"skip":null,"target":null,"bins":null,"names":null,"lists":null,"either":null}`,
		`{"names":["","a"],"numbers":[[0,-1.5],[]]}`,
		`{"names":[],"lists":{"kids":["99"],"__proto__":[],"":null}}`,
		`{"either":false}`,
		`{"either":"id"}`,
		`{"either":{"kids":["99",0,null]}}`,
	} {
		var got, want testOptions
		if err := json.Unmarshal([]byte(request), &want); err != nil {
			t.Fatal(err)
		}
		if err := hostWith(request).decode(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (error: %v), want %+v", request, got, err, want)
		}
	}
}

func TestNumbersAreTakenAsText(t *testing.T) {
	var got testOptions
	err := hostWith(`{"target":2024,"names":[-999,"NA"]}`).decode(&got)
	if err != nil || !reflect.DeepEqual(got, testOptions{Target: "2024", Names: []string{"-999", "NA"}}) {
		t.Errorf("got %+v (error: %v)", got, err)
	}
}

func TestABadValueNamesItsOption(t *testing.T) {
	for request, want := range map[string]string{
		`{"bins":0}`:           "bins cannot be 0. It must be left out, or more than 0.",
		`{"bins":2.5}`:         "bins cannot be 2.5. It must be a whole number.",
		`{"bins":70000}`:       "bins cannot be 70000. It must be a whole number.",
		`{"skip":1e30}`:        "skip cannot be 1e+30. It must be a whole number.",
		`{"rate":"1"}`:         `rate cannot be "1". It must be a number.`,
		`{"exact":1}`:          "exact cannot be 1. It must be true or false.",
		`{"names":"a"}`:        `names cannot be "a". It must be a list.`,
		`{"names":[true]}`:     "names cannot be true. It must be text.",
		`{"numbers":[[null]]}`: "numbers cannot be null. It must be a number.",
		`{"lists":["a"]}`:      `lists cannot be ["a"]. It must be an object.`,
		`{"lists":{"a":1}}`:    "lists cannot be 1. It must be a list.",
		`"text"`:               `options cannot be "text". It must be an object.`,
		`{"worker":1}`:         `Did you mean "workers"?`,
	} {
		err := hostWith(request).decode(new(testOptions))
		if err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %s", request, err, want)
		}
	}
}
