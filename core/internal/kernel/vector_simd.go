//go:build goexperiment.simd && wasm

package kernel

import "simd/archsimd"

// Short names for the vector types, and for moving vectors to and from the start of a slice. The slices are cut from
// arrays at constant places, so the compiler checks their bounds and nothing is left to check at run time.
//
// The innermost loops call archsimd directly: Go schedules inlined calls out of order, and the register spills that
// follow cost a third of the speed.

type (
	u16 = archsimd.Uint16x8
	i32 = archsimd.Int32x4
	f32 = archsimd.Float32x4
	f64 = archsimd.Float64x2
)

func loadI32(s []int32) i32   { return archsimd.LoadInt32x4Array((*[4]int32)(s)) }
func loadF32(s []float32) f32 { return archsimd.LoadFloat32x4Array((*[4]float32)(s)) }
func loadF64(s []float64) f64 { return archsimd.LoadFloat64x2Array((*[2]float64)(s)) }

func storeI32(s []int32, x i32)   { x.StoreArray((*[4]int32)(s)) }
func storeF32(s []float32, x f32) { x.StoreArray((*[4]float32)(s)) }
func storeF64(s []float64, x f64) { x.StoreArray((*[2]float64)(s)) }

func addToF32(s []float32, x f32) { storeF32(s, loadF32(s).Add(x)) }
func addToF64(s []float64, x f64) { storeF64(s, loadF64(s).Add(x)) }

// fourAt and eightAt give that many values of s from an index on. Their results have a constant length, so that one
// bounds check serves all the loads from them.
func fourAt(s []float64, at int) *[4]float64  { return (*[4]float64)(s[at : at+4 : at+4]) }
func eightAt(s []float64, at int) *[8]float64 { return (*[8]float64)(s[at : at+8 : at+8]) }

// tileAt gives Tile values of s from an index on.
func tileAt[T any](s []T, at int) *[Tile]T { return (*[Tile]T)(s[at : at+Tile : at+Tile]) }
