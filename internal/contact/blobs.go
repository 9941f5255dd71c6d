package contact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/passes"
)

// Characters are ranked by prominence: their height in pixels, counted for less away from the picture's
// centre. The most prominent have blobs, and the very most have ones that follow their poses.
const (
	maxBlobs, leastForBlob = 8192, 4
	maxPosed, leastForPose = 32, 32

	// Each comes in gradually, up to this many times the least prominence that has it, so that nothing pops.
	blobFadeIn, poseFadeIn = 1.5, 1.2

	// Positive floats sort as their bits do, so the top bits give 64 bins to each doubling.
	binShift, binCount = 17, 12 * 64

	leastUprightness = 0.8 // the cosine of the most tilt that leaves a footprint as it is
	furthest         = 1e6 // from the origin, in heights; past this, floats cannot place a blob
)

// A candidate is a character whose blob may be in view.
type candidate struct {
	crowd, slot        int32
	prominence, height float32
}

// A blob is two texels of the table.
type blob struct {
	centre mgl32.Vec4 // and opacity
	shape  mgl32.Vec4 // what xx, xz and zz of an offset are weighed by, to give 1 at the rim; then 1 / reach
	half   mgl32.Vec2 // of its box, in x and z
}

// gather lists the blobs of a view.
func (t *Table) gather(crowds []passes.ListedCrowd, view *passes.View) {
	t.candidates, t.blobs, t.bodies = t.candidates[:0], t.blobs[:0], t.bodies[:0]
	clear(t.histogram[:])
	for i, crowd := range crowds {
		t.bodies = append(t.bodies, bodyOf(hidden.Of(crowd.Source.Model())))
		t.survey(i, crowd, view)
	}
	forBlob, forPose := t.leastOf(maxBlobs), max(t.leastOf(maxPosed), leastForPose)
	for _, c := range t.candidates {
		if c.prominence <= forBlob {
			continue
		}
		crowd, b, slot := crowds[c.crowd], t.bodies[c.crowd], int(c.slot)
		f, posed := t.atRest(crowd, b, slot, c.height), ramp(c.prominence/forPose, poseFadeIn)
		if len(crowd.State.Placements(slot)) > 0 {
			f = t.posed(crowd, b, slot, c.height)
		} else if posed > 0 {
			f = f.toward(t.posed(crowd, b, slot, c.height), posed)
		}
		opacity := ramp(c.prominence/forBlob, blobFadeIn)
		if look := crowd.State.LookIndex(slot); look != 0 {
			opacity *= crowd.State.Looks()[look].Opacity
		}
		t.add(&f, c.height, opacity)
	}
	clear(t.bodies)
}

// ramp goes from 0 to 1 as x goes from 1 to full.
func ramp(x, full float32) float32 { return mgl32.Clamp((x-1)/(full-1), 0, 1) }

// survey lists a crowd's candidates. A rider has no blob: its carrier's is under it.
func (t *Table) survey(index int, crowd passes.ListedCrowd, view *passes.View) {
	b, state, pixelsPerUnit := t.bodies[index], crowd.State, view.PixelsPerUnit()
	if !(b.height > 0) {
		return
	}
	rowX, rowY, _, rowW := view.ViewProjection.Rows()
	x, y, w := (*[4]float32)(&rowX), (*[4]float32)(&rowY), (*[4]float32)(&rowW)
	// A sphere is out of view to the side once |x| - w is more than this many times its radius.
	slackX, slackY := rowX.Vec3().Len()+rowW.Vec3().Len(), rowY.Vec3().Len()+rowW.Vec3().Len()
	depthPerUnit := rowW.Vec3().Len()
	for slot := range state.Slots() {
		look := state.LookIndex(slot)
		if state.Mount(slot).Rides() || look != 0 && (!state.Looks()[look].CastsShadow || state.Looks()[look].Opacity == 0) {
			continue
		}
		m := state.Transform(slot)
		scale, centre := sqrt(m[0][1]*m[0][1]+m[1][1]*m[1][1]+m[2][1]*m[2][1]), apply(m, &b.centre)
		height, radius := b.height*scale, b.radius*scale
		if len(state.Placements(slot)) > 0 {
			centre = t.posed(crowd, b, slot, height).centre
		}
		across, down, depth := mgl32.Abs(dot(x, &centre)), mgl32.Abs(dot(y, &centre)), dot(w, &centre)
		if across-depth > radius*slackX || down-depth > radius*slackY {
			continue
		}
		if nearest := height * depthPerUnit; depth < nearest {
			depth = nearest
		}
		prominence := height * pixelsPerUnit * depth / (depth*depth + (across*across+down*down)/2)
		if prominence > leastForBlob {
			t.candidates = append(t.candidates, candidate{int32(index), int32(slot), prominence, height})
			t.histogram[min((math.Float32bits(prominence)-math.Float32bits(leastForBlob))>>binShift, binCount-1)]++
		}
	}
}

// leastOf returns a prominence that at most some number of candidates exceed.
func (t *Table) leastOf(count int32) float32 {
	if count < t.histogram[binCount-1] {
		return math.MaxFloat32
	}
	for bin := binCount - 1; bin >= 0; bin-- {
		if count -= t.histogram[bin]; count < 0 {
			return math.Float32frombits(math.Float32bits(leastForBlob) + uint32(bin+1)<<binShift)
		}
	}
	return leastForBlob
}

func (t *Table) atRest(crowd passes.ListedCrowd, b *body, slot int, height float32) footprint {
	m := crowd.State.Transform(slot)
	if m[1][1]*b.height > leastUprightness*height {
		return b.placed(m)
	}
	for i := range b.rest {
		t.points[i] = apply(m, &b.rest[i])
	}
	return footprintOf(t.points[:len(b.rest)], height, dot(&m[1], &b.centre))
}

func (t *Table) posed(crowd passes.ListedCrowd, b *body, slot int, height float32) footprint {
	t.asked = [1]graph.Character{crowd.State.Occupant(slot)}
	if crowd.Source.JointTransforms(t.asked[:], b.joints, t.joints[:len(b.joints)]) != nil {
		return t.atRest(crowd, b, slot, height)
	}
	for i, offset := range b.offsets {
		t.points[i] = t.joints[i].Mul4x1(offset.Vec4(1)).Vec3()
	}
	return footprintOf(t.points[:len(b.offsets)], height, dot(&crowd.State.Transform(slot)[1], &b.centre))
}

// add widens a footprint into a blob. It works in heights, so that no scale overflows.
func (t *Table) add(f *footprint, height, opacity float32) {
	perHeight := 1 / height
	unit := perHeight * perHeight
	spread := deviations * deviations * unit
	xx, xz, zz := f.xx*spread+softness*softness, f.xz*spread, f.zz*spread+softness*softness
	inverse := unit / (xx*zz - xz*xz)
	b := blob{
		centre: f.centre.Vec4(opacity), shape: mgl32.Vec4{zz * inverse, -2 * xz * inverse, xx * inverse, perHeight / reach},
		half: mgl32.Vec2{sqrt(xx) * height, sqrt(zz) * height},
	}
	if inverse > 0 && (b.shape[0]+b.shape[2])*0 == 0 && f.centre.Len()+b.half.Len() < furthest*height {
		t.blobs = append(t.blobs, b)
	}
}
