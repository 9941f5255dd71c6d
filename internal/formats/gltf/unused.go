package gltf

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A notFinite is the error of an accessor that holds NaN or an infinity. Exporters leave those in data
// that nothing reads, so [vectors] returns the elements with it.
type notFinite struct{ error }

func isNotFinite(err error) bool { return errors.As(err, new(notFinite)) }

// A vertexUse says which of a primitive's data matters.
type vertexUse struct {
	place   string
	count   int
	noun    string // what an error calls the elements
	indices []uint32
	// spare names the attributes without which the primitive looks the same, or nearly.
	spare []string
}

func (r *reader) spareAttributes(m *asset.Mesh, sets uvSets) []string {
	spare := []string{"TANGENT"} // the shader can derive them
	for slot, used := range sets.used {
		if !used {
			spare = append(spare, "TEXCOORD_"+strconv.Itoa(sets.numbers[slot]))
		}
	}
	isLit := func(material int) bool { return !r.Model.Materials[material].Unlit }
	if len(m.Indices) == 0 || !isLit(m.Material) && !slices.ContainsFunc(m.VariantMaterials, isLit) {
		spare = append(spare, "NORMAL")
	}
	return spare
}

// mendAttribute takes an attribute that is not all finite, and returns fault if that could show.
func mendAttribute[V asset.FloatArray](r *reader, elements []V, name string, use *vertexUse, fault error) ([]V, error) {
	if err := r.Spend(len(elements)+len(use.indices), 16); err != nil {
		return nil, err
	}
	isFaulty := func(vertex uint32) bool { return asset.CheckFinite(elements[vertex:vertex+1]) != nil }
	switch {
	case len(use.indices) > 0 && !slices.ContainsFunc(use.indices, isFaulty):
		r.Warn("%s: %s is not finite at vertices that no triangle uses, which were mended", use.place, name)
		mended := slices.Clone(elements)
		for vertex := range mended {
			if isFaulty(uint32(vertex)) {
				mended[vertex] = elements[use.indices[0]]
			}
		}
		return mended, nil
	case slices.Contains(use.spare, name):
		r.Warn("%s: %s is not finite, and is left out", use.place, name)
		return nil, nil
	}
	return nil, fault
}

// mendInverseBind replaces the matrices that are not finite, and returns their joints.
func mendInverseBind(matrices []mgl32.Mat4) map[uint16]bool {
	faulty := map[uint16]bool{}
	for joint := range matrices {
		if asset.CheckFinite(matrices[joint:joint+1]) != nil {
			matrices[joint], faulty[uint16(joint)] = mgl32.Ident4(), true
		}
	}
	return faulty
}

// followsAny tells whether a vertex gives weight to one of the joints.
func followsAny(m *asset.Mesh, joints map[uint16]bool) bool {
	for i := 0; len(joints) > 0 && i < len(m.Joints); i++ {
		if m.Weights[i] > 0 && joints[m.Joints[i]] {
			return true
		}
	}
	return false
}

// mendOuterTangents takes a cubic channel's values that are not all finite. No curve reads the tangents
// before its first key and after its last.
func (r *reader) mendOuterTangents(values [][4]float32, output integer, fault error) ([][4]float32, error) {
	if len(values) < 3 || asset.CheckFinite(values[1:len(values)-1]) != nil {
		return nil, fault
	}
	r.Warn("accessors[%d] is not finite in tangents that no curve uses", output)
	values = slices.Clone(values)
	values[0], values[len(values)-1] = [4]float32{}, [4]float32{}
	return values, r.Spend(len(values), 16)
}
