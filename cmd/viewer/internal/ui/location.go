//go:build !headless

package ui

import (
	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A location is the part of the graph that the editor has open.
type location struct {
	*workspace
	layer int
	state string // the state whose nodes show, or empty while the layer's states do
}

// currentLayer returns the open layer, or nil if the graph has none. An undo may have taken the one that was open.
func (loc *location) currentLayer() *graph.Layer {
	def := loc.studio.Doc.Graph()
	loc.selectLayer(max(min(loc.layer, len(def.Layers)-1), 0))
	return editor.LayerAt(def, loc.layer)
}

func (loc *location) selectLayer(layer int) {
	if layer != loc.layer {
		loc.layer, loc.state = layer, ""
	}
}

func (loc *location) changeLayer(what string, change func(*graph.Layer)) {
	loc.edit(what, editor.EditLayer(loc.layer, func(_ *graph.Definition, l *graph.Layer) error { change(l); return nil }))
}
