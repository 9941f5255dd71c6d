package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"runtime"
	"strings"

	"github.com/throng/throng/internal/asset"
)

// maxImageDecoders bounds the memory that decoders hold at one time.
const maxImageDecoders = 4

// An encodedImage waits for decodeImages. Until then Map.Image is an index in reader.images.
type encodedImage struct {
	index integer // in the file
	name  string
	data  []byte
}

// textureImage queues a texture's image for decoding. It returns None for one that cannot be had.
func (r *reader) textureImage(t *texture, index integer) (int, error) {
	if t.Source == nil && t.Extensions.WebP.Source == nil {
		r.warn("textures[%d] is left out: it has no PNG, JPEG or WebP image; export it in one of those, not as KTX2, AVIF or DDS", index)
	}
	for _, ref := range []*integer{t.Extensions.WebP.Source, t.Source} {
		if ref == nil {
			continue
		}
		source, err := lookup(r.doc.Images, ref, "image")
		if err != nil {
			return asset.None, at("textures", index, err)
		}
		queued, err := once(r, "image", *ref, func() (int, error) { return r.queueImage(source, *ref) })
		if err != nil || queued != asset.None {
			return queued, at("images", *ref, err)
		}
	}
	return asset.None, nil
}

func (r *reader) queueImage(source *imageSource, index integer) (queued int, err error) {
	encoded := encodedImage{index: index, name: source.Name}
	switch {
	case source.BufferView != nil:
		if encoded.data, _, err = r.view(source.BufferView); err != nil {
			return asset.None, err
		}
	case source.URI != "":
		encoded.data, err = r.fetch(source.URI)
		if !strings.Contains(source.URI, ":") {
			encoded.name = cmp.Or(encoded.name, unescape(source.URI))
		}
	default:
		err = errors.New("it has neither a uri nor a buffer view")
	}
	// Many images can name the same bytes, and each is read through.
	if err := r.spend(1, len(encoded.data)); err != nil {
		return asset.None, err
	}
	var config image.Config
	var format string
	if err == nil {
		config, format, err = image.DecodeConfig(bytes.NewReader(encoded.data))
	}
	if err != nil {
		r.warnOfImage(index, err)
		return asset.None, nil
	}
	if err := r.spendPixels(config, format, encoded.data); err != nil {
		return asset.None, err
	}
	r.images = append(r.images, encoded)
	return len(r.images) - 1, nil
}

func (r *reader) warnOfImage(index integer, err error) {
	if errors.Is(err, image.ErrFormat) {
		err = errors.New("it is not a PNG, JPEG or WebP image")
	}
	r.warn("images[%d] is left out: %v", index, err)
}

// decodeImages decodes the queued images side by side, and takes those that fail out of the materials.
func (r *reader) decodeImages() error {
	pixels, errs := make([]*image.NRGBA, len(r.images)), make([]error, len(r.images))
	workers := min(runtime.GOMAXPROCS(0), maxImageDecoders)
	finished, started := make(chan struct{}, workers), 0
	for done := range r.images {
		for ; started < min(done+workers, len(r.images)); started++ {
			go func(i int) {
				pixels[i], errs[i] = decodeImage(r.images[i].data)
				finished <- struct{}{}
			}(started)
		}
		r.report("images", done, len(r.images))
		<-finished
	}

	final := make([]int, len(r.images))
	for i, encoded := range r.images {
		if errs[i] != nil {
			r.warnOfImage(encoded.index, errs[i])
			final[i] = asset.None
			continue
		}
		final[i] = len(r.model.Images)
		r.model.Images = append(r.model.Images, asset.Image{Name: encoded.name, Pixels: pixels[i]})
	}
	for i := range r.model.Materials {
		renumberImages(&r.model.Materials[i], final)
	}
	return nil
}

func renumberImages(m *asset.Material, final []int) {
	for slot, texture := range m.Maps {
		if texture.Image == asset.None {
			continue
		}
		if m.Maps[slot].Image = final[texture.Image]; m.Maps[slot].Image == asset.None {
			dropMap(m, slot)
		}
	}
}
