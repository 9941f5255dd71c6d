package fbx

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
)

// pathsOf lists the paths that a texture and its videos, which hold still images too, give for their file.
func pathsOf(o *object) []string {
	var paths []string
	for _, source := range append([]*object{o}, o.connected("Video", "")...) {
		for _, field := range [...]string{"RelativeFilename", "FileName", "Filename"} {
			const most = 4
			if path := source.record.child(field).text(0); path != "" && len(paths) < most && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
		if len(paths) == 0 && hasContent(source) {
			paths = append(paths, fmt.Sprint(source.name, " ", source.record.value(0).whole))
		}
	}
	return paths
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func hasContent(video *object) bool { return len(video.record.child("Content").value(0).data) > 0 }

// image queues a texture's image for decoding. It returns None for one that cannot be had.
func (r *reader) image(t *object) (int, error) {
	videos, err := r.sourcesOf(t, "Video", "")
	if err != nil {
		return asset.None, err
	}
	paths := pathsOf(t)
	source := imageSource{content: r.contentOf(videos, paths)}
	if source.content == nil {
		source.path = paths[0]
	}
	if queued, known := r.images[source]; known {
		return queued, nil
	}
	name := baseName(paths[0])
	place := fmt.Sprintf("the texture %.120q", name)
	var data []byte
	if source.content != nil {
		data, err = r.decodeContent(source.content)
	} else {
		data, err = r.FindImage(paths)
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

// contentOf finds an embedded file. Of the videos that name the same path, only one holds it.
func (r *reader) contentOf(videos []*object, paths []string) *record {
	if i := slices.IndexFunc(videos, hasContent); i >= 0 {
		return videos[i].record.child("Content")
	}
	if r.embedded == nil {
		r.embedded = map[string]*record{}
		for _, o := range slices.Backward(r.objects) {
			if o.class == "Video" && hasContent(o) {
				for _, path := range pathsOf(o) {
					r.embedded[path] = o.record.child("Content")
				}
			}
		}
	}
	for _, path := range paths {
		if content := r.embedded[path]; content != nil {
			return content
		}
	}
	return nil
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
