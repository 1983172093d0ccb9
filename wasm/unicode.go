//go:build js && wasm && hostunicode

package main

import (
	"syscall/js"

	"importances/core/text"
)

// JavaScript normalises Unicode, so that the engine need not carry the tables for it.
func init() {
	normalize := js.Global().Get("String").Get("prototype").Get("normalize")
	text.Host = func(s, form string) string { return normalize.Call("call", s, form).String() }
}
