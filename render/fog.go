package render

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/scene"
)

func describeFog(frame *layout.Frame, s *scene.Scene, view *lens) error {
	fog := s.Fog
	if fog.Start == 0 && fog.End == 0 {
		return nil
	}
	if fog.End <= fog.Start {
		return fmt.Errorf("the scene's fog starts at %v and ends at %v; End must be the greater, or both 0 for no fog", fog.Start, fog.End)
	}
	frame.FogOrigin, frame.FogStart, frame.FogPerUnit = view.origin, fog.Start, 1/(fog.End-fog.Start)
	frame.FogColor = srgb.Linear(cmp.Or(fog.Color, s.Background), srgb.Backdrop())
	return nil
}
