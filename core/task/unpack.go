package task

import (
	"encoding/binary"
	"reflect"
)

// damaged is the panic for a message that does not fit its type. Only a bug can cause one.
const damaged = "task: a message is not as long as its contents say"

// unpacker reads the values of a Message whose parts have been joined.
type unpacker struct {
	unread []byte
	// borrow lets slices of plain numbers point into the message, which spares a copy but keeps all of it alive.
	borrow bool
}

// readLast unpacks the message's last value, and returns a pointer to it.
func (u *unpacker) readLast(c *codec) any {
	pointer := reflect.New(c.typ)
	u.readValue(c, pointer.Elem())
	if len(u.unread) > 0 {
		panic(damaged)
	}
	return pointer.Interface()
}

// readValue fills a value that is still zero.
func (u *unpacker) readValue(c *codec, value reflect.Value) {
	switch c.form {
	case plainForm:
		copy(c.bytesOf(value), u.readBytes(c.size))
	case stringForm:
		value.SetString(u.readString())
	case sliceForm:
		u.readSlice(c, value)
	case arrayForm:
		u.readItems(c.item, value)
	case structForm:
		for i, field := range c.fields {
			u.readValue(field, value.Field(i))
		}
	}
}

func (u *unpacker) readSlice(c *codec, slice reflect.Value) {
	length := u.readLength()
	switch {
	case length == nilLength:
	case length == 0 || c.item.size == 0:
		slice.Set(reflect.MakeSlice(c.typ, length, length))
	case c.isPlainSlice():
		u.readPlainSlice(c, slice, length)
	default:
		u.checkRoom(length, wordSize) // an item that is not plain holds at least one length
		allocate(slice, length)
		u.readItems(c.item, slice)
	}
}

func (u *unpacker) readPlainSlice(c *codec, slice reflect.Value, length int) {
	u.checkRoom(length, c.item.size)
	data := u.readBytes(length * c.item.size)
	if u.borrow {
		slice.Set(c.sliceOver(data))
		return
	}
	allocate(slice, length)
	copy(c.bytesOf(slice), data)
}

// allocate gives a nil slice its items. It takes one allocation, where reflect.MakeSlice takes two.
func allocate(slice reflect.Value, length int) {
	slice.Grow(length)
	slice.SetLen(length)
}

func (u *unpacker) readItems(item *codec, list reflect.Value) {
	for i := range list.Len() {
		u.readValue(item, list.Index(i))
	}
}

func (u *unpacker) readLength() int {
	return int(binary.LittleEndian.Uint64(u.readBytes(wordSize)))
}

func (u *unpacker) readString() string {
	return string(u.readBytes(u.readLength()))
}

// checkRoom panics unless the rest of the message can hold count items. It divides, so nothing can overflow.
func (u *unpacker) checkRoom(count, itemSize int) {
	if count < 0 || count > len(u.unread)/itemSize {
		panic(damaged)
	}
}

// readBytes returns the next bytes, and skips the padding after them.
func (u *unpacker) readBytes(size int) []byte {
	padding := paddingAfter(size)
	if size < 0 || size > len(u.unread)-padding {
		panic(damaged)
	}
	data := u.unread[:size]
	u.unread = u.unread[size+padding:]
	return data
}
