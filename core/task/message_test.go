package task

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

type padded struct {
	Small int8
	Large float64
	Flag  bool
}

type words []uint16

type parcel struct {
	Flag    bool
	Name    string
	Bytes   []byte
	Reals   []float64
	Words   words
	Flat    [3]padded
	Items   []padded
	Pair    [2]string
	Ragged  [][]int32
	Nested  []struct{ Names []string }
	Nothing []struct{}
	Last    int16
}

// equal is reflect.DeepEqual, except that an empty slice equals nil.
func equal(a, b reflect.Value) bool {
	same := true
	switch a.Kind() {
	case reflect.Slice, reflect.Array:
		same = a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equal(a.Index(i), b.Index(i))
		}
	case reflect.Struct:
		for i := 0; same && i < a.NumField(); i++ {
			same = equal(a.Field(i), b.Field(i))
		}
	default:
		return a.Equal(b)
	}
	return same
}

func TestMessagesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := rapid.Make[parcel]().Draw(t, "parcel")
		// From 512 bytes, a slice is a part of its own.
		for i := range rapid.SampledFrom([]int{0, 511, 512, 515}).Draw(t, "more items") {
			sent.Bytes, sent.Reals = append(sent.Bytes, byte(i)), append(sent.Reals, float64(i))
		}
		message, own := pack(&sent), rapid.Bool().Draw(t, "own")
		data := slices.Concat(message...)
		var got parcel
		reader := &unpacker{data: data, own: own}
		if reader.into(&got); own {
			clear(data)
		}
		if !equal(reflect.ValueOf(got), reflect.ValueOf(sent)) {
			t.Fatalf("got %+v\nwant %+v", got, sent)
		}
		if len(reader.data) > 0 || message.Len() != len(data) {
			t.Fatalf("%d of %d bytes are unread, and Len is %d", len(reader.data), len(data), message.Len())
		}
		if uintptr(unsafe.Pointer(unsafe.SliceData(got.Reals)))%8 != 0 {
			t.Fatal("the numbers are not aligned")
		}
	})
}

func TestUnexportedFieldsStayBehind(t *testing.T) {
	type mixed struct {
		count int
		Value float64
		cache map[string]int
	}
	sent := []mixed{{count: 1, Value: math.Inf(-1), cache: map[string]int{}}}
	var got []mixed
	(&unpacker{data: slices.Concat(pack(&sent)...)}).into(&got)
	if !reflect.DeepEqual(got, []mixed{{Value: math.Inf(-1)}}) {
		t.Errorf("got %+v", got)
	}
}

func TestLargeSlicesAreNotCopied(t *testing.T) {
	large := make([]byte, 1<<16)
	if !slices.ContainsFunc(pack(&large), func(part []byte) bool { return unsafe.SliceData(part) == &large[0] }) {
		t.Error("no part of the message is the slice itself")
	}
}

func TestPointersCannotBePacked(t *testing.T) {
	for _, pointer := range []any{new(*int), new(map[int]int), new(any), new([]func()), new(struct{ C chan int })} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("packed a %T", pointer)
				}
			}()
			pack(pointer)
		}()
	}
}
