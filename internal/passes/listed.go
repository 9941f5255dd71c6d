package passes

import (
	"fmt"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// A ListedCrowd is a crowd as one frame reads it.
type ListedCrowd struct {
	Source *scene.Crowd
	State  crowdstate.View
}

// ListCrowds checks a frame's crowds, asks each for a view of its state, and returns them in the memory
// of reuse. Only with measured set do the views have extents, which cost time once anybody has moved.
func ListCrowds(reuse []ListedCrowd, crowds []*scene.Crowd, measured bool) ([]ListedCrowd, error) {
	clear(reuse)
	listed := reuse[:0]
	for i, source := range crowds {
		state := hidden.Of(source)
		if state == nil {
			return listed, fmt.Errorf("crowd %d was not made by scene.NewCrowd", i)
		}
		if state.Sync(source.Animator); measured {
			state.Measure(source.Model().Bounds())
		}
		if state.View().MayStray() {
			lo, hi := source.Model().Bounds()
			state.MeasureStrays(lo, hi, source.Transform)
		}
		listed = append(listed, ListedCrowd{source, state.View()})
	}
	return listed, nil
}

// CrowdOf returns the crowd that a view is of.
func CrowdOf(view crowdstate.View) *scene.Crowd {
	crowd, _ := view.Owner().(*scene.Crowd)
	return crowd
}
