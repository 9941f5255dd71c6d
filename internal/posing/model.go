// Package posing poses a model on the CPU, in float64. It answers a game's queries, and is the
// reference that the shaders are tested against.
package posing

import (
	"sync/atomic"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// A Model is an asset with the tables that posing looks up. Each table is made on first use, and the
// asset must not change after that. A Model is safe to share between goroutines.
type Model struct {
	*asset.Model
	index  atomic.Pointer[index]
	frames atomic.Pointer[[]restFrame]
	tables atomic.Pointer[tables]
	legs   atomic.Pointer[layout.Legs] // the last that were measured
}

// New returns a Model that poses data.
func New(data *asset.Model) *Model { return &Model{Model: data} }
