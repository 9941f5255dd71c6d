package gltf

import (
	"cmp"
	"errors"
	"fmt"
)

// buffer returns a buffer's bytes, which are fetched only when something needs them.
func (r *reader) buffer(ref *integer) ([]byte, error) {
	b, err := lookup(r.doc.Buffers, ref, "buffer")
	if err != nil {
		return nil, err
	}
	return once(r, "buffer", *ref, func() (data []byte, err error) {
		switch {
		case b.Extensions.Meshopt.Fallback, b.Extensions.VendorMeshopt.Fallback:
			err = errors.New("it is a meshopt fallback, which only compressed buffer views may name")
		case b.URI != "":
			data, err = r.fetch(b.URI)
		case *ref == 0 && r.bin != nil:
			data = r.bin
		default:
			err = errors.New("it has no uri, and no binary chunk stands for it")
		}
		if err == nil && (b.ByteLength < 0 || int(b.ByteLength) > len(data)) {
			err = fmt.Errorf("it is truncated: it has %d of its %d bytes", len(data), b.ByteLength)
		}
		if err != nil {
			return nil, at("buffers", *ref, err)
		}
		return data[:b.ByteLength], nil
	})
}

// view returns a buffer view's bytes and its stride, which is 0 for packed elements.
func (r *reader) view(ref *integer) (data []byte, stride int, err error) {
	v, err := lookup(r.doc.BufferViews, ref, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if stream := cmp.Or(v.Extensions.Meshopt, v.Extensions.VendorMeshopt); stream != nil {
		data, err = once(r, "meshopt", *ref, func() ([]byte, error) { return r.decodeMeshopt(stream, v.ByteLength) })
	} else if data, err = r.buffer(v.Buffer); err == nil {
		data, err = slice(data, int64(v.ByteOffset), int64(v.ByteLength), "buffer")
	}
	return data, int(v.ByteStride), at("bufferViews", *ref, err)
}

func slice(data []byte, offset, length int64, kind string) ([]byte, error) {
	if offset < 0 || length < 0 || offset+length > int64(len(data)) {
		return nil, fmt.Errorf("%d bytes at offset %d do not fit its %s of %d bytes", length, offset, kind, len(data))
	}
	return data[offset : offset+length], nil
}

// A run is equally spaced elements, all known to lie within data.
type run struct {
	data                []byte
	count, size, stride int
}

func (e run) element(i int) []byte { return e.data[i*e.stride:][:e.size] }

// run finds count elements, at least one, of the given size in a buffer view.
func (r *reader) run(view *integer, offset, count integer, size int) (run, error) {
	data, stride, err := r.view(view)
	if err != nil {
		return run{}, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return run{}, fmt.Errorf("elements of %d bytes do not fit its buffer view's stride of %d", size, stride)
	}
	data, err = slice(data, int64(offset), int64(count-1)*int64(stride)+int64(size), "buffer view")
	return run{data, int(count), size, stride}, err
}
