package gltf

import (
	"fmt"
	"strconv"

	"github.com/throng/throng/internal/suggest"
)

// chooseScene returns the scene that the load asks for, by name or else by number, or the file's default.
func (r *reader) chooseScene() (integer, error) {
	wanted := r.Scene()
	if wanted == "" {
		return valueOr(r.doc.Scene, 0), nil
	}
	names := make([]string, len(r.doc.Scenes))
	for i, scene := range r.doc.Scenes {
		if names[i] = scene.name(r.doc.binder); names[i] == wanted {
			return integer(i), nil
		}
	}
	if number, err := strconv.Atoi(wanted); err == nil && number >= 0 && number < len(names) {
		return integer(number), nil
	}
	const listed = 8
	return 0, fmt.Errorf("there is no scene %.80q: the file has %d, numbered from 0 and named %.40q%s",
		wanted, len(names), names[:min(len(names), listed)], suggest.Hint(wanted, names))
}

type scene struct {
	Name  jsonText // read only when a scene is asked for, so that a faulty one stops no other load
	Nodes []integer
}

func (s scene) name(b *binder) (name string) {
	if s.Name == nil || b.bind(s.Name, &name) != nil {
		return ""
	}
	return name
}
