package task

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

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

func packed[T any](value T) Message {
	var p packer
	p.add(newCodec(reflect.TypeFor[T]()), &value)
	return p.message()
}

func unpacked[T any](data []byte, borrow bool) T {
	reader := unpacker{unread: data, borrow: borrow}
	return *reader.readLast(newCodec(reflect.TypeFor[T]())).(*T)
}

// panicOf returns what f panics with, or "<nil>".
func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestMessagesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := rapid.Make[parcel]().Draw(t, "parcel")
		more := rapid.SampledFrom([]int{0, ownPartSize - 1, ownPartSize, ownPartSize + 3}).Draw(t, "more items")
		for i := range more {
			sent.Bytes = append(sent.Bytes, byte(i))
			sent.Reals = append(sent.Reals, float64(i))
		}
		borrow := rapid.Bool().Draw(t, "borrow")
		message := packed(sent)
		data := slices.Concat(message...)
		got := unpacked[parcel](data, borrow)
		if !borrow {
			clear(data)
		}
		if !reflect.DeepEqual(got, sent) {
			t.Fatalf("got %+v\nwant %+v", got, sent)
		}
		if message.Len() != len(data) {
			t.Fatalf("Len is %d, for %d bytes", message.Len(), len(data))
		}
	})
}

func TestEmbeddedRecursiveAndEmptyValuesTravelWhole(t *testing.T) {
	type label struct{ Name string }
	type tree struct {
		label
		padded
		Children []tree
	}
	sent := tree{label{"root"}, padded{Large: 2}, []tree{{Children: []tree{}}, {label: label{"leaf"}}}}
	got := unpacked[tree](slices.Concat(packed(sent)...), false)
	if !reflect.DeepEqual(got, sent) {
		t.Errorf("got %#v", got)
	}
}

func TestLargeSlicesAreNotCopied(t *testing.T) {
	large := make([]byte, 1<<16)
	message := packed(large)
	isTheSlice := func(part []byte) bool { return len(part) > 0 && &part[0] == &large[0] }
	if !slices.ContainsFunc(message, isTheSlice) {
		t.Error("no part of the message is the slice itself")
	}
	data := slices.Concat(message...)
	if got := unpacked[[]byte](data, true); &got[0] != &data[wordSize] {
		t.Error("the borrowed slice is a copy")
	}
}

func defineWithResult[O any]() {
	Define("refused", func(*int, *int) (result O) { return result })
}

func TestDefineNamesWhatCannotTravel(t *testing.T) {
	type hidden struct {
		Value float64
		count int //nolint:unused // being there is its use
	}
	for want, define := range map[string]func(){
		".Items[].count cannot": defineWithResult[struct{ Items []hidden }],
		".Next cannot":          defineWithResult[struct{ Next *int }],
		".padded cannot":        defineWithResult[struct{ *padded }],
		"kind map":              defineWithResult[[2]map[int]int],
		"kind interface":        defineWithResult[any],
		"kind func":             defineWithResult[[]func()],
		"kind chan":             defineWithResult[chan int],
		"kind uintptr":          defineWithResult[uintptr],
		"hidden.count":          func() { Define("refused", func(*hidden, *int) int { return 0 }) },
		"hidden[].count":        func() { Define("refused", func(*int, *[]hidden) int { return 0 }) },
		"a name of its own":     func() { Define("scale", func(*int, *int) int { return 0 }) },
	} {
		if got := panicOf(define); !strings.Contains(got, want) {
			t.Errorf("got the panic %q, want one with %q", got, want)
		}
	}
}

func TestDamagedMessagesAreRefused(t *testing.T) {
	type ragged = [][]float64
	whole := slices.Concat(packed(ragged{{1, 2}, {3}})...)
	cases := [][]byte{slices.Concat(whole, make([]byte, wordSize))}
	for size := range len(whole) {
		cases = append(cases, whole[:size])
	}
	// The first word is the outer length and the second an inner one. Eight times 1<<61 overflows to 0.
	for _, length := range []int64{-2, 100, 1 << 61} {
		for _, at := range []int{0, wordSize} {
			data := slices.Clone(whole)
			binary.LittleEndian.PutUint64(data[at:], uint64(length))
			cases = append(cases, data)
		}
	}
	for _, data := range cases {
		for _, borrow := range []bool{false, true} {
			if got := panicOf(func() { unpacked[ragged](data, borrow) }); got != damaged {
				t.Errorf("%v: got the panic %q", data, got)
			}
		}
	}
}

func TestNumbersAreNotBorrowedOutOfAlignment(t *testing.T) {
	buffer := make([]byte, 64)
	size := copy(buffer[1:], slices.Concat(packed([]float64{1})...))
	got := panicOf(func() { unpacked[[]float64](buffer[1:1+size], true) })
	if !strings.Contains(got, "not aligned") {
		t.Errorf("got the panic %q", got)
	}
}
