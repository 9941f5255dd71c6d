package fbx

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
)

// A picture is the file that a Texture or a Video shows. Videos hold still images too.
type picture struct {
	paths   []string // at least one
	content *record  // nil unless it is embedded
}

// readPictures gives each texture its picture, or else, for a stack of layers or a shader node, the first texture in it.
func (r *reader) readPictures() error {
	embedded := map[string]*record{} // of the videos that name the same path, only one holds the file
	for _, o := range slices.Backward(r.objects) {
		if o.class != "Video" {
			continue
		}
		if o.picture = readPicture(o, nil); o.picture != nil && o.picture.content != nil {
			for _, path := range o.picture.paths {
				embedded[path] = o.picture.content
			}
		}
	}
	for _, o := range r.objects {
		if !o.isTexture() {
			continue
		}
		var video *picture
		for _, l := range slices.Backward(o.sources) {
			if l.isTexture() {
				o.inner = l.object
			} else if l.class == "Video" {
				video = l.picture
			}
		}
		if o.picture = readPicture(o, video); o.picture != nil {
			for _, path := range o.picture.paths {
				o.picture.content = cmp.Or(o.picture.content, embedded[path])
			}
		}
	}
	return nil
}

func (o *object) isTexture() bool { return o.class == "Texture" || o.class == "LayeredTexture" }

// readPicture adds what an object says of its file to what its video says. It returns nil if there is no file.
func readPicture(o *object, video *picture) *picture {
	p := new(picture)
	for _, field := range [...]string{"RelativeFilename", "FileName", "Filename"} {
		if path := o.record.child(field).text(0); path != "" {
			p.paths = append(p.paths, path)
		}
	}
	if video != nil {
		p.paths, p.content = append(p.paths, video.paths...), video.content
	}
	if content := o.record.child("Content"); len(content.value(0).data) > 0 {
		if p.content = content; p.paths == nil {
			p.paths = []string{o.name}
		}
	}
	if p.paths == nil {
		return nil
	}
	return p
}

// name returns the file's name without its folder.
func (p *picture) name() string { return p.paths[0][strings.LastIndexAny(p.paths[0], `/\`)+1:] }

// image queues a texture's image for decoding. It returns None for one that cannot be had.
func (r *reader) image(p *picture) (_ int, err error) {
	source := imageSource{content: p.content}
	if p.content == nil {
		source.path = p.paths[0]
	}
	if queued, known := r.images[source]; known {
		return queued, nil
	}
	name := p.name()
	place := fmt.Sprintf("the texture %.120q", name)
	var data []byte
	if source.content != nil {
		data, err = r.decodeContent(source.content)
	} else {
		data, err = r.FindImage(p.paths)
	}
	if err != nil {
		r.WarnOfImage(place, err)
		r.images[source] = asset.None
		return asset.None, nil
	}
	r.images[source], err = r.QueueImage(place, name, data)
	return r.images[source], err
}

// An imageSource is an embedded file, or else a path.
type imageSource struct {
	content *record
	path    string
}

// decodeContent reads an embedded file. ASCII has it as base64, in pieces that may each be padded.
func (r *reader) decodeContent(content *record) (data []byte, err error) {
	if r.order != nil {
		return content.value(0).data, nil
	}
	var pending []byte
	for _, piece := range content.values {
		if pending = append(pending, piece.data...); len(pending)%4 == 0 && err == nil {
			data, err = base64.StdEncoding.AppendDecode(data, pending)
			pending = pending[:0]
		}
	}
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendDecode(data, pending)
}
