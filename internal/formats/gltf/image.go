package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/asset"
)

// textureImage queues a texture's image for decoding. It returns None for one that cannot be had.
func (r *reader) textureImage(t *texture, index integer) (int, error) {
	if t.Source == nil && t.Extensions.WebP.Source == nil {
		r.Warn("textures[%d] is left out: it has no PNG, JPEG or WebP image; export it in one of those, not as KTX2, AVIF or DDS", index)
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
	var data []byte
	place, name := fmt.Sprintf("images[%d]", index), source.Name
	switch {
	case source.BufferView != nil:
		if data, _, err = r.view(source.BufferView); err != nil {
			return asset.None, err
		}
	case source.URI != "":
		data, err = r.fetch(source.URI)
		if !strings.Contains(source.URI, ":") {
			name = cmp.Or(name, unescape(source.URI))
		}
	default:
		err = errors.New("it has neither a uri nor a buffer view")
	}
	if err != nil {
		r.WarnOfImage(place, err)
		return asset.None, nil
	}
	return r.QueueImage(place, name, data)
}
