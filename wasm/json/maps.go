package json

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// mapWriter writes a map as an object, with its keys in order.
func (b builder) mapWriter(typ reflect.Type) writeFunc {
	if typ == reflect.TypeFor[scores]() {
		return writeScores
	}
	keyText := keyFormatter(typ.Key())
	item := b.encoder(typ.Elem())
	return func(w *writer, object reflect.Value) {
		byKey := make(map[string]reflect.Value, object.Len())
		entries := object.MapRange()
		for entries.Next() {
			byKey[keyText(entries.Key())] = entries.Value()
		}
		w.byte('{')
		for _, key := range slices.Sorted(maps.Keys(byKey)) {
			w.key(key)
			item.write(w, byKey[key])
			w.byte(',')
		}
		w.close('}')
	}
}

func keyFormatter(typ reflect.Type) func(reflect.Value) string {
	zero := reflect.Zero(typ)
	switch {
	case typ.Kind() == reflect.String:
		return reflect.Value.String
	case zero.CanInt():
		return func(key reflect.Value) string { return strconv.FormatInt(key.Int(), 10) }
	case zero.CanUint():
		return func(key reflect.Value) string { return strconv.FormatUint(key.Uint(), 10) }
	}
	panic("json: cannot write a map with keys of type " + typ.String())
}

// scores is the map that a report has for each of its columns, of which there may be tens of thousands.
type scores = map[string]*float64

// writeScores writes what mapWriter would. Going through a map by reflection allocates for each key and value.
func writeScores(w *writer, value reflect.Value) {
	object := value.Interface().(scores)
	w.keys = w.keys[:0]
	for key := range object {
		w.keys = append(w.keys, key)
	}
	slices.Sort(w.keys)
	w.byte('{')
	for _, key := range w.keys {
		w.key(key)
		score := object[key]
		if score == nil {
			w.null()
		} else {
			w.float(*score, 64)
		}
		w.byte(',')
	}
	w.close('}')
}
