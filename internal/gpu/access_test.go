package gpu

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/internal/vulkan"
)

func TestBufferBarriers(t *testing.T) {
	written := func(a Access) scope { return scope{a.scope().stages, a.scope().access & writeAccess} }
	for _, c := range []struct {
		name   string
		before []Access
		use    Access
		want   barrier
	}{
		{"first write", nil, ComputeWrite, barrier{}},
		{"read after read", []Access{ComputeRead}, VertexRead, barrier{}},
		{"read after write", []Access{ComputeWrite}, IndirectRead, barrier{src: written(ComputeWrite), dst: IndirectRead.scope()}},
		{"write after write", []Access{ComputeWrite}, ComputeWrite, barrier{src: written(ComputeWrite), dst: ComputeWrite.scope()}},
		{"write after read", []Access{VertexRead}, TransferWrite, barrier{src: scope{stages: vulkan.PipelineStageVertexShaderBit}, dst: TransferWrite.scope()}},
		{"same reader again", []Access{ComputeWrite, VertexRead}, VertexRead, barrier{}},
		{"another reader", []Access{ComputeWrite, VertexRead}, VertexRead | IndexRead, barrier{src: written(ComputeWrite), dst: IndexRead.scope()}},
		{"read after update in place", []Access{ComputeReadWrite}, ComputeRead, barrier{src: written(ComputeWrite), dst: ComputeRead.scope()}},
		{"host read", []Access{TransferWrite}, HostRead, barrier{src: written(TransferWrite), dst: HostRead.scope()}},
		{"write after host read", []Access{TransferWrite, HostRead}, TransferWrite, barrier{src: written(TransferWrite), dst: TransferWrite.scope()}},
	} {
		var h history
		for _, a := range c.before {
			_, h = derive(h, a, 0)
		}
		if got, _ := derive(h, c.use, 0); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestImageBarriers(t *testing.T) {
	const (
		depth   = vulkan.ImageLayoutDepthStencilAttachmentOptimal
		sampled = vulkan.ImageLayoutShaderReadOnlyOptimal
	)
	fragment := scope{stages: vulkan.PipelineStageFragmentShaderBit}
	var h history
	for i, step := range []struct {
		use  Access
		want barrier
	}{
		{DepthAttachment | Discard, barrier{scope{}, DepthAttachment.scope(), 0, depth}},
		{FragmentRead, barrier{scope{DepthAttachment.scope().stages, vulkan.AccessDepthStencilAttachmentWriteBit}, FragmentRead.scope(), depth, sampled}},
		{FragmentRead, barrier{}},
		{ComputeRead, barrier{fragment, ComputeRead.scope(), sampled, sampled}}, // waits for the change of layout
		{DepthAttachment | Discard, barrier{scope{stages: (FragmentRead | ComputeRead).scope().stages}, DepthAttachment.scope(), 0, depth}},
	} {
		var got barrier
		if got, h = derive(h, step.use, step.use.layout()); got != step.want {
			t.Errorf("step %d: got %+v, want %+v", i, got, step.want)
		}
	}
	if (FragmentRead | ColorAttachment).layout() != vulkan.ImageLayoutUndefined {
		t.Error("sampling and drawing to an image at once was given a layout")
	}
}

// In any sequence, every use is ordered after the last write, and every write after the reads since.
func TestNoHazardIsLeftOpen(t *testing.T) {
	ways := rapid.SampledFrom([]Access{
		ComputeRead, ComputeWrite, ComputeReadWrite, VertexRead, FragmentRead | IndirectRead,
		IndexRead, AttributeRead, TransferRead, TransferWrite, HostRead,
	})
	rapid.Check(t, func(t *rapid.T) {
		uses := rapid.SliceOfN(ways, 2, 12).Draw(t, "uses")
		barriers := make([]barrier, len(uses))
		var h history
		for i, use := range uses {
			barriers[i], h = derive(h, use, 0)
		}
		covers := func(outer, inner scope) bool {
			return inner.stages&^outer.stages == 0 && inner.access&^outer.access == 0
		}
		ordered := func(i, j int, src, dst scope) bool {
			for _, b := range barriers[i+1 : j+1] {
				if covers(b.src, src) && covers(b.dst, dst) {
					return true
				}
			}
			return false
		}
		for j, later := range uses {
			for i := j - 1; i >= 0; i-- {
				earlier := uses[i]
				if earlier&writes != 0 {
					if !ordered(i, j, (earlier & writes).scope(), later.scope()) {
						t.Fatalf("use %d does not wait for write %d", j, i)
					}
					break
				}
				if later&writes != 0 && earlier != HostRead && !ordered(i, j, scope{stages: earlier.scope().stages}, scope{stages: later.scope().stages}) {
					t.Fatalf("write %d does not wait for read %d", j, i)
				}
			}
		}
	})
}
