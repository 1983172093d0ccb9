package json_test

import (
	standard "encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"importances/core/csv"
	"importances/core/report"
	"importances/wasm/json"
)

type name string

type inner struct {
	Flag  bool    `json:"flag,omitempty"`
	Ratio float64 `json:"ratio"`
}

type Embedded struct {
	Depth int `json:"depth"`
}

type scalars struct {
	Embedded
	Untagged int
	Skipped  int         `json:"-"`
	Text     string      `json:"text"`
	Small    int8        `json:"small"`
	Code     int32       `json:"code"`
	Large    uint64      `json:"large"`
	Single   float32     `json:"single"`
	Pointer  **float64   `json:"pointer"`
	Interval *[2]float64 `json:"interval"`
	Grid     [][]*int    `json:"grid"`
}

type omissions struct {
	Text    string         `json:"text,omitempty"`
	Number  float64        `json:"number,omitempty"`
	Pointer *bool          `json:"pointer,omitempty"`
	List    []string       `json:"list,omitempty"`
	Array   [1]bool        `json:"array,omitempty"`
	Map     map[string]int `json:"map,omitempty"`
	Struct  struct{}       `json:"struct,omitempty"`
	Zero    [1]bool        `json:"zero,omitzero"`
}

type everyMap struct {
	Scores   map[string]*float64
	Numbers  map[string]float64
	Flags    map[name]bool
	Texts    map[string]string
	Lists    map[string][]string
	Structs  map[string]inner
	Pointers map[string]*inner
	Arrays   map[int][3]int16
	Nested   map[uint8]map[string]*float64
	Empty    map[int64]struct{}
}

// parse keeps numbers as text, so that large integers are compared exactly.
func parse(t rapid.TB, text []byte) (tree any) {
	decoder := standard.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil || !standard.Valid(text) {
		t.Fatalf("%s is not JSON: %v", text, err)
	}
	return tree
}

// agree allows an empty list or object for null, and another spelling of a float.
func agree(got, want any) bool {
	switch got := got.(type) {
	case []any:
		list, ok := want.([]any)
		same := (ok || want == nil) && len(got) == len(list)
		for i := 0; same && i < len(got); i++ {
			same = agree(got[i], list[i])
		}
		return same
	case map[string]any:
		object, ok := want.(map[string]any)
		same := (ok || want == nil) && len(got) == len(object)
		for key, value := range object {
			own, has := got[key]
			same = same && has && agree(own, value)
		}
		return same
	case standard.Number:
		number, ok := want.(standard.Number)
		if ok && strings.Contains(string(got+number), "e") {
			a, _ := got.Float64()
			b, _ := number.Float64()
			return a == b
		}
	}
	return got == want
}

func compare(t rapid.TB, value any) {
	want, err := standard.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	got := json.Marshal(value)
	if !agree(parse(t, got), parse(t, want)) {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
}

func compareDrawn[T any](t *testing.T) {
	t.Run(reflect.TypeFor[T]().Name(), rapid.MakeCheck(func(t *rapid.T) {
		compare(t, rapid.Make[T]().Draw(t, "value"))
	}))
}

func TestDrawnValuesMatchTheStandardLibrary(t *testing.T) {
	compareDrawn[scalars](t)
	compareDrawn[omissions](t)
	compareDrawn[everyMap](t)
}

func TestOddValuesMatchTheStandardLibrary(t *testing.T) {
	type tree struct {
		inner
		Children []*tree
		hidden   int
	}
	for _, value := range []any{
		nil,
		"\x00\x1f\"\\/\x7f\u2028é😀,",
		[]float64{math.MaxFloat64, math.SmallestNonzeroFloat64, math.Copysign(0, -1), 1e21, 1e-7},
		[]any{nil, 1, "a", false, map[string]any{"kids": []string{"99"}}},
		tree{inner{true, 2}, []*tree{nil, {}}, 3},
		make([]inner, 1000),
	} {
		compare(t, value)
	}
}

func TestReportsMatchTheStandardLibrary(t *testing.T) {
	text := "\"a \"\"b\"\"\\\n\x01é\",empty,x,y\nu,,1e-30,0\nv,,2,0\nw,,8,1\nw,,9e30,1\n"
	data, err := report.Open(t.Context(), csv.Bytes([]byte(text)), csv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ranked, err := data.Rank(t.Context(), report.Analysis{Target: "y"})
	if err != nil {
		t.Fatal(err)
	}
	described, err := data.Describe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	compare(t, ranked)
	compare(t, described)
}

func TestWhereItDiffersFromTheStandardLibrary(t *testing.T) {
	for want, value := range map[string]any{
		"[null,1e999,-1e999]": []float64{math.NaN(), math.Inf(1), math.Inf(-1)},
		`{"a":null,"b":null}`: map[string]*float64{"b": new(math.NaN()), "a": nil},
		`{"10":1,"9":2}`:      map[int]int{9: 2, 10: 1},
		"[]":                  []int(nil),
		"{}":                  map[string]int(nil),
		"\"\xff\"":            "\xff",
	} {
		if got := string(json.Marshal(value)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnsupportedTypesAreRefusedEvenWhenEmpty(t *testing.T) {
	type quoted struct {
		N int `json:"n,string"`
	}
	type twice struct {
		Embedded
		Other int `json:"depth"`
	}
	for _, value := range []any{
		[]chan int{}, []func(){}, []complex128{}, []byte{}, map[float64]int{},
		quoted{}, twice{}, struct{ *Embedded }{},
	} {
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "json: ") {
					t.Errorf("%T: got the panic %s", value, cause)
				}
			}()
			json.Marshal(value)
		}()
	}
}

func TestNoResultHasAnEncodingOfItsOwn(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(typ reflect.Type)
	visit = func(typ reflect.Type) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		for _, method := range []string{"MarshalJSON", "MarshalText"} {
			if _, has := reflect.PointerTo(typ).MethodByName(method); has {
				t.Errorf("%v has %s", typ, method)
			}
		}
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			visit(typ.Elem())
		case reflect.Struct:
			for i := range typ.NumField() {
				visit(typ.Field(i).Type)
			}
		}
	}
	for _, result := range []any{report.Report{}, report.Description{}, report.Explanation{}, report.Relation{}, report.Curve{}} {
		visit(reflect.TypeOf(result))
	}
}
