package gpu_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
)

func scaleTwice(t *testing.T, b *bench) {
	s := newScaler(b)
	groups := keep(b, must(b.NewBuffer(12, gpu.IndirectUsage, gpu.DeviceLocal)))
	got := gpu.Slice[uint32](b.read(4*scalerCount, func(r *gpu.Recorder, out *gpu.Buffer) {
		s.bind(r, 5)
		r.Dispatch(4, 1, 1)
		r.Fill(groups, 0, 12, 1)
		r.Update(groups, 0, gpu.Bytes([]uint32{4}))
		r.Use(groups.As(gpu.IndirectRead))
		s.bind(r, 7)
		r.DispatchIndirect(groups, 0)
		r.Copy(out, s.values, gpu.Region{Size: out.Size()})
	}))
	for i, v := range got {
		if want := uint32((i*3+1005)*3 + 1007); v != want {
			t.Errorf("value %d is %d, want %d", i, v, want)
			return
		}
	}
}

func TestDispatch(t *testing.T) { onEach(t, scaleTwice) }

// Without this, every other test's clean validation would prove nothing of its shaders.
func TestValidationSeesAMissingBarrierAfterAShader(t *testing.T) {
	gputest.Open(t) // skips on a machine without Vulkan
	d := must(gpu.Open(gpu.Config{Validate: true}))
	check(try(d, func(b *bench) {
		s := newScaler(b)
		b.read(4, func(r *gpu.Recorder, out *gpu.Buffer) {
			s.bind(r, 0)
			r.Dispatch(4, 1, 1)
			r.Copy(out, s.values.Untracked(), gpu.Region{Size: 4})
		})
	}))
	if err := d.Close(); !errors.Is(err, gpu.ErrValidation) || !strings.Contains(err.Error(), "READ_AFTER_WRITE") {
		t.Errorf("got %v", err)
	}
}

func TestOwnersShareADevice(t *testing.T) {
	d := hidden.Of(gputest.Open(t))
	var owners sync.WaitGroup
	for range 3 {
		owners.Go(func() {
			if err := try(d, func(b *bench) { scaleTwice(t, b) }); err != nil {
				t.Error(err)
			}
		})
	}
	owners.Wait()
}

func TestDraw(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		for _, samples := range []int{1, 4} {
			p := newPainter(b, gpu.PassDesc{Color: gpu.RGBA8, Depth: b.DepthFormat, Samples: samples})
			fb, color := p.target(b)
			pixels := gpu.Slice[[4]byte](b.read(4*side*side, func(r *gpu.Recorder, out *gpu.Buffer) {
				for range 2 { // the second pass must wait for the first copy
					p.draw(r, fb)
					r.CopyImage(out, 0, color, 0)
				}
			}))
			if first, last := pixels[0], pixels[len(pixels)-1]; first != [4]byte{255, 0, 0, 255} || last != [4]byte{0, 0, 255, 255} {
				t.Errorf("%d samples: the corners are %v and %v, want red and blue", samples, first, last)
			}
			if edge := pixels[side-1]; (edge[0] > 0 && edge[2] > 0) != (samples > 1) {
				t.Errorf("%d samples: the edge is %v", samples, edge)
			}
		}
	})
}

func TestDepthOnlyPass(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		p := newPainter(b, gpu.PassDesc{Depth: gpu.Depth16})
		depth := keep(b, must(b.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: gpu.Depth16, Usage: gpu.DepthUsage | gpu.SampledUsage | gpu.CopyFromUsage})))
		fb := keep(b, must(p.pass.NewFramebuffer(nil, depth, nil)))
		got := gpu.Slice[uint16](b.read(2*side*side, func(r *gpu.Recorder, out *gpu.Buffer) {
			p.draw(r, fb)
			r.Use(depth.As(gpu.FragmentRead))
			r.CopyImage(out, 0, depth, 0)
		}))
		if near, far := (got[0]+128)>>8, (got[len(got)-1]+128)>>8; near != 64 || far != 128 {
			t.Errorf("depths are %d and %d of 256, want 64 and 128", near, far)
		}
	})
}

func TestImagesRoundTrip(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		for _, f := range []gpu.Format{gpu.RGBA8, gpu.RGBA8SRGB, gpu.BGRA8, gpu.RGBA16F, gpu.R32F, gpu.RGBA32F, gpu.RGBA32UI} {
			pixels := make([]byte, 5*3*f.Size())
			for i := range pixels {
				pixels[i] = byte(i%61 + 1)
			}
			img := keep(b, must(b.frames.NewImageFrom(gpu.ImageDesc{Width: 5, Height: 3, Format: f, Usage: gpu.TextureUsage | gpu.CopyFromUsage}, pixels)))
			if got := b.read(len(pixels), func(r *gpu.Recorder, out *gpu.Buffer) { r.CopyImage(out, 0, img, 0) }); !bytes.Equal(got, pixels) {
				t.Errorf("format %d came back as %v", f, got)
			}
		}
	})
}

func TestMipmapsAverageLight(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		stripes := slices.Repeat([]byte{0, 0, 0, 255, 255, 255, 255, 255}, 16*4/2)
		for format, grey := range map[gpu.Format]int{gpu.RGBA8: 128, gpu.RGBA8SRGB: 188} {
			img := keep(b, must(b.frames.NewImageFrom(gpu.ImageDesc{Width: 16, Height: 4, Format: format, Mipmaps: true}, stripes)))
			got := b.read(4, func(r *gpu.Recorder, out *gpu.Buffer) { r.CopyImage(out, 0, img, 4) })
			if miss := int(got[0]) - grey; miss < -1 || miss > 1 || got[3] != 255 {
				t.Errorf("format %d: the last level is %v, want grey %d", format, got, grey)
			}
		}
	})
}

func TestLimitsAreRefusedByName(t *testing.T) {
	force := gputest.Strict()
	force.Limits = func(l *gpu.Limits) {
		gpu.Floors(l)
		l.MaxStorageRange = 1024
	}
	on(t, force, func(b *bench) {
		storage := gpu.Binding{Kind: gpu.StorageBuffer, Stages: gpu.Compute}
		one, five := keep(b, must(b.NewSetLayout(storage))), keep(b, must(b.NewSetLayout(slices.Repeat([]gpu.Binding{storage}, 5)...)))
		buffer, s := keep(b, must(b.NewBuffer(2048, gpu.StorageUsage, gpu.DeviceLocal))), newScaler(b)
		second := func(_ any, err error) error { return err }
		for name, err := range map[string]error{
			"range":           second(one.NewSet(buffer.Whole())),
			"alignment":       second(one.NewSet(buffer.Range(64, 64))),
			"storage buffers": second(b.NewPipelineLayout(0, 0, five)),
			"push constants":  second(b.NewPipelineLayout(gpu.Compute, 132, one)),
			"image":           second(b.NewImage(gpu.ImageDesc{Width: 4097, Height: 1, Format: gpu.RGBA8})),
			"samples":         second(b.NewImage(gpu.ImageDesc{Width: 1, Height: 1, Format: gpu.RGBA8, Usage: gpu.ColorUsage, Samples: 2})),
			"wireframe":       second(b.NewGraphicsPipeline(gpu.GraphicsDesc{Wireframe: true})),
			"workgroups":      gputest.Try(b.frames, func(r *gpu.Recorder) { s.bind(r, 0); r.Dispatch(65536, 1, 1) }),
		} {
			if !errors.Is(err, gpu.ErrLimit) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		s.set.Destroy()
		if err := gputest.Try(b.frames, func(r *gpu.Recorder) { s.bind(r, 0); r.Dispatch(1, 1, 1) }); !errors.Is(err, gpu.ErrClosed) {
			t.Errorf("binding a destroyed set: %v", err)
		}
	})
}

func TestTimer(t *testing.T) {
	for _, stamps := range []bool{true, false} {
		on(t, gpu.Force{Limits: func(l *gpu.Limits) {
			if !stamps {
				l.TimestampBits = 0
			}
		}}, func(b *bench) {
			s, timer := newScaler(b), keep(b, must(b.frames.NewTimer(3)))
			for frame := range 3 {
				b.run(func(r *gpu.Recorder) {
					timer.Begin(r)
					timer.Mark(r, 0)
					s.bind(r, 0)
					r.Dispatch(4, 1, 1)
					timer.Mark(r, 1)
				})
				if took, ok := timer.Between(0, 1); ok != (frame > 0 && b.Limits.TimestampBits > 0) || ok && took <= 0 {
					t.Errorf("frame %d: got %v, %v", frame, took, ok)
				}
				if _, ok := timer.Between(0, 2); ok {
					t.Error("a mark that was never set has a time")
				}
			}
		})
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	on(t, gputest.Strict(), func(b *bench) {
		s, p := newScaler(b), newPainter(b, gpu.PassDesc{Color: gpu.RGBA8, Depth: b.DepthFormat})
		fb, _ := p.target(b)
		timer, submitter := keep(b, must(b.frames.NewTimer(2))), keep(b, must(b.NewSubmitter(2)))
		slot := 0
		frame := func() {
			slot = 1 - slot
			cmd := must(submitter.Begin(slot))
			check(b.frames.Begin(slot))
			r, scratch := b.frames.Record(cmd), must(b.frames.Scratch(64))
			timer.Begin(r)
			timer.Mark(r, 0)
			r.Copy(s.values, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: 64})
			s.bind(r, 1)
			r.Dispatch(4, 1, 1)
			p.draw(r, fb)
			timer.Mark(r, 1)
			check(b.frames.End())
			check(submitter.Submit(slot, gpu.Sync{}))
		}
		frame()
		if n := testing.AllocsPerRun(20, frame); n != 0 {
			t.Errorf("%v allocations a frame", n)
		}
	})
}
