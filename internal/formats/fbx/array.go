package fbx

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math"
)

// bestDeflation is the most that deflate can shrink anything by.
const bestDeflation = 1032

// An element is what an array is read as, whatever type the file gives it.
type element interface{ int | float32 | float64 }

// readArray decodes a child of parent into out. An absent one is empty.
func readArray[T element](r *reader, parent *record, name string, out *[]T) (err error) {
	source := parent.child(name)
	switch v := source.value(0); {
	case v.kind == noValue:
	case v.kind != arrayValue: // a plain list of values, as some exporters write
		if err = r.Spend(len(source.values), 8); err == nil {
			for _, each := range source.values {
				*out = append(*out, T(each.number))
			}
		}
	case r.order == nil:
		*out, err = textArray[T](r, v.data)
	default:
		*out, err = binaryArray[T](r, v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func textArray[T element](r *reader, text []byte) ([]T, error) {
	count := bytes.Count(text, []byte(",")) + 1
	if err := r.Spend(1, max(8*count, len(text))); err != nil {
		return nil, err
	}
	list, p := make([]T, 0, count), textParser{text: text}
	for ; p.peek() != 0; p.skip(',') {
		start := p.at
		v, ok := parseNumber(p.word())
		if !ok {
			return nil, damaged("element %d is not a number, at %.16q", len(list), text[start:])
		}
		list = append(list, T(v.number))
	}
	return list, nil
}

func binaryArray[T element](r *reader, v value) ([]T, error) {
	size := 1
	switch v.element {
	case 'i', 'f':
		size = 4
	case 'l', 'd':
		size = 8
	}
	room := int64(len(v.data))
	if v.deflated {
		room *= bestDeflation
	}
	if v.whole*int64(size) > room {
		return nil, damaged("it claims %d elements, far beyond its %d bytes", v.whole, len(v.data))
	}
	if err := r.Spend(1, max(8*int(v.whole), len(v.data))); err != nil {
		return nil, err
	}
	data := v.data
	if v.deflated && v.whole > 0 {
		data = make([]byte, int(v.whole)*size)
		if err := r.inflate(data, v.data); err != nil {
			return nil, damaged("it cannot be unpacked (%v)", err)
		}
	}
	list := make([]T, v.whole)
	for i := range list {
		switch b := data[i*size:]; v.element {
		case 'i':
			list[i] = T(int32(r.order.Uint32(b)))
		case 'l':
			list[i] = T(int64(r.order.Uint64(b)))
		case 'f':
			list[i] = T(math.Float32frombits(r.order.Uint32(b)))
		case 'd':
			list[i] = T(math.Float64frombits(r.order.Uint64(b)))
		default:
			list[i] = T(b[0])
		}
	}
	return list, nil
}

// inflate fills dst. One decompressor serves all arrays, since a file of clips has thousands of small ones.
func (r *reader) inflate(dst, packed []byte) (err error) {
	if r.inflater == nil {
		r.inflater, err = zlib.NewReader(bytes.NewReader(packed))
	} else {
		err = r.inflater.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
	}
	if err == nil {
		_, err = io.ReadFull(r.inflater, dst)
	}
	return err
}
