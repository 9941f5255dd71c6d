package asset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// unitTolerance is how far from 1 rounding may leave a rotation's length, or the sum of a vertex's weights.
const unitTolerance = 1e-4

// Validate checks all that posing, baking and drawing rely on: indices are in range, numbers are finite,
// lists agree in length, keys are in order, weights sum to 1 and sizes are within the limits.
// Its error is one line that names the first fault's place, such as `clip 2 ("Run"): channel 5`.
func (m *Model) Validate() error {
	meshes, channels := newMeshChecker(m), newChannelChecker(m)
	return cmp.Or(
		CheckClipCount(len(m.Clips)),
		each("joint", m.Joints, func(j *Joint) string { return j.Name }, checkJoint),
		m.checkHips(),
		m.checkHumanoid(),
		each("expression", m.Expressions, func(e *Expression) string { return e.Name }, m.checkExpression),
		each("skin", m.Skins, nil, m.checkSkin),
		each("morph", m.Morphs, func(morph *Morph) string { return morph.Name }, m.checkMorph),
		each("image", m.Images, func(i *Image) string { return i.Name }, checkImage),
		each("material", m.Materials, func(material *Material) string { return material.Name }, m.checkMaterial),
		each("part", m.Parts, meshName, meshes.checkPart),
		each("property", m.Properties, func(p *Property) string { return p.Name }, m.checkProperty),
		each("drawn property", m.DrawnProperties, nil, func(_ int, p *int) error { return checkIndex("property", *p, len(m.Properties)) }),
		each("light", m.Lights, nil, m.checkLight),
		each("clip", m.Clips, func(c *Clip) string { return c.Name }, channels.checkClip),
	)
}

// each checks the entries of a list, and puts the place of the first faulty one in front of its error.
// The function name is nil for entries that have none.
func each[T any](kind string, list []T, name func(*T) string, check func(index int, entry *T) error) error {
	for i := range list {
		switch err := check(i, &list[i]); {
		case err == nil:
		case name == nil || name(&list[i]) == "":
			return fmt.Errorf("%s %d: %w", kind, i, err)
		default:
			return fmt.Errorf("%s %d (%.80q): %w", kind, i, name(&list[i]), err)
		}
	}
	return nil
}

func within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

func checkIndex(kind string, index, count int) error {
	if index < 0 || index >= count {
		return fmt.Errorf("there is no %s %d: the model has %d", kind, index, count)
	}
	return nil
}

func checkOptionalIndex(kind string, index, count int) error {
	if index == None {
		return nil
	}
	return checkIndex(kind, index, count)
}

func isFinite(x float32) bool {
	const exponent = 0x7f800000 // all of its bits are set in the infinities and in NaN
	return math.Float32bits(x)&exponent != exponent
}

func checkNumbers(what string, numbers ...float32) error {
	for _, x := range numbers {
		if !isFinite(x) {
			return fmt.Errorf("its %s holds %v", what, x)
		}
	}
	return nil
}

// A FloatArray is one element of a vertex attribute, of a channel's values or of a list of matrices.
type FloatArray interface {
	~[1]float32 | ~[2]float32 | ~[3]float32 | ~[4]float32 | ~[16]float32
}

// CheckFinite names the first element that holds NaN or an infinity.
func CheckFinite[V FloatArray](elements []V) error {
	for i := range elements {
		for c := range len(elements[i]) {
			if x := elements[i][c]; !isFinite(x) {
				return fmt.Errorf("element %d holds %v", i, x)
			}
		}
	}
	return nil
}

func checkJoint(index int, j *Joint) error {
	if j.Parent < None || j.Parent >= index {
		return fmt.Errorf("its parent is joint %d, which does not come before it", j.Parent)
	}
	if length := j.Rest.Rotation.Len(); !(mgl32.Abs(length-1) <= unitTolerance) {
		return fmt.Errorf("its rotation has length %v, not 1", length)
	}
	err := cmp.Or(checkNumbers("translation", j.Rest.Translation[:]...), checkNumbers("scale", j.Rest.Scale[:]...))
	if err == nil && j.Matrix != nil {
		return checkNumbers("matrix", j.Matrix[:]...)
	}
	return err
}

func (m *Model) checkHips() error {
	if m.Hips == nil {
		return nil
	}
	return within("hips", checkIndex("joint", *m.Hips, len(m.Joints)))
}

func (m *Model) checkSkin(_ int, s *Skin) error {
	if len(s.InverseBind) != len(s.Joints) {
		return fmt.Errorf("it has %d joints but %d inverse bind matrices", len(s.Joints), len(s.InverseBind))
	}
	for _, joint := range s.Joints {
		if err := checkIndex("joint", joint, len(m.Joints)); err != nil {
			return err
		}
	}
	return within("inverse bind matrices", CheckFinite(s.InverseBind))
}

func (m *Model) checkMorph(_ int, morph *Morph) error {
	return cmp.Or(checkIndex("joint", morph.Joint, len(m.Joints)), checkNumbers("rest weight", morph.Rest))
}

func checkImage(_ int, i *Image) error {
	if i.Pixels == nil || i.Pixels.Rect.Empty() {
		return errors.New("it has no pixels")
	}
	width, height := i.Pixels.Rect.Dx(), i.Pixels.Rect.Dy()
	if err := CheckImageSize(width, height); err != nil {
		return err
	}
	if i.Pixels.Rect.Min != (image.Point{}) || i.Pixels.Stride != 4*width || len(i.Pixels.Pix) < 4*width*height {
		return errors.New("its pixels do not fill whole rows from the origin")
	}
	return nil
}

func (m *Model) checkMaterial(_ int, material *Material) error {
	if mode := max(material.Alpha, material.Glass.Alpha); mode > Blend {
		return fmt.Errorf("there is no alpha mode %d", mode)
	}
	return cmp.Or(
		checkNumbers("base colour", material.BaseColor[:]...),
		checkNumbers("emissive colour", material.Emissive[:]...),
		checkNumbers("metallic factor", material.Metallic),
		checkNumbers("roughness", material.Roughness),
		checkNumbers("normal scale", material.NormalScale),
		checkNumbers("occlusion strength", material.OcclusionStrength),
		checkNumbers("alpha cutoff", material.AlphaCutoff),
		checkNumbers("specular colour", material.Specular[:]...),
		checkNumbers("transmission", material.Glass.Transmission),
		checkNumbers("attenuation", material.Glass.Tint[:]...),
		checkNumbers("steady emissive colour", material.Animated.SteadyEmissive[:]...),
		m.checkDrawn(material.Animated.BaseColor, material.Animated.Emissive, material.Animated.Strength),
		each("map", material.Maps[:], nil, m.checkMap),
	)
}

func (m *Model) checkMap(_ int, use *Map) error {
	switch s := use.Sampler; {
	case use.UVSet < 0 || use.UVSet >= len(Mesh{}.UVs):
		return fmt.Errorf("there is no UV set %d: a mesh has %d", use.UVSet, len(Mesh{}.UVs))
	case s.WrapU > Mirror || s.WrapV > Mirror:
		return fmt.Errorf("there is no wrap mode %d", max(s.WrapU, s.WrapV))
	case s.Mipmaps > MipmapOff:
		return fmt.Errorf("there is no mipmap mode %d", s.Mipmaps)
	}
	return cmp.Or(checkOptionalIndex("image", use.Image, len(m.Images)), checkNumbers("transform", use.Transform[:]...))
}

func (m *Model) checkProperty(_ int, p *Property) error {
	return cmp.Or(checkOptionalIndex("joint", p.Joint, len(m.Joints)), checkNumbers("rest value", p.Rest[:]...))
}

func (m *Model) checkDrawn(list ...Drawn) error {
	return checkOptionalIndex("drawn property", int(slices.Max(list))-1, len(m.DrawnProperties))
}

func (m *Model) checkLight(_ int, l *Light) error {
	if l.Type > DirectionalLight {
		return fmt.Errorf("there is no type of light %d", l.Type)
	}
	return cmp.Or(
		checkIndex("joint", l.Joint, len(m.Joints)),
		m.checkDrawn(l.Visibility[:]...),
		checkIndex("property", l.FirstProperty, len(m.Properties)),
		checkIndex("property", l.FirstProperty+LightPropertyCount-1, len(m.Properties)),
	)
}
