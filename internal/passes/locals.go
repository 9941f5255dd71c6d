package passes

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// Local matrices are nearly half of a character's memory, and are done with once its palette is made. So the
// chunks of a very large crowd take turns with the buffers of the first few. Each turn costs barriers.
const (
	mostChunksAtOnce = 4
	chunksInATurn    = 2 // in a crowd that has more
)

// fitLocals gives each chunk its turn, and a buffer if that is the first. Carriers keep their matrices for their riders.
func (p *Pipeline) fitLocals(c *crowd) (err error) {
	for i, ch := range c.chunks {
		if !c.carries && len(c.chunks) > mostChunksAtOnce && i >= chunksInATurn {
			p.frames.Release(ch.locals)
			ch.turn, ch.lender, ch.locals = i/chunksInATurn, c.chunks[i%chunksInATurn], nil
			continue
		}
		if ch.turn, ch.lender = 0, ch; ch.locals == nil {
			if ch.locals, err = p.device.NewBuffer(ch.rowRoom*c.rig.Joints*layout.Size[layout.Affine](), gpu.ViewedUsage, gpu.DeviceLocal); err != nil {
				return err
			}
		}
	}
	return nil
}

// poseInTurns runs the pose phase over the jobs of each turn.
func (p *Pipeline) poseInTurns(rec *gpu.Recorder, jobs []*job) {
	for turn, left := 0, len(jobs); left > 0; turn++ {
		for _, j := range jobs {
			if j.turn == turn {
				p.inTurn = append(p.inTurn, j)
			}
		}
		p.runPhase(rec, posePhase, p.inTurn)
		left -= len(p.inTurn)
		clear(p.inTurn)
		p.inTurn = p.inTurn[:0]
	}
}
