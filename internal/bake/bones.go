package bake

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// maxBones is what the 16 bits of a vertex's bone index can name.
const maxBones = 1 << 16

// A bone is one skinning matrix: a joint with an inverse bind matrix.
// A rigid part has a single bone, so it needs no path of its own.
type bone struct {
	joint       int
	inverseBind mgl32.Mat4
}

// bones lists those that some vertex uses, each once however many skins name it.
type bones struct {
	list    []bone
	numbers map[bone]int // places in the list
	ofPart  [][]int      // by part, then by the index that its vertices use; None where none does
}

// findBones lists the bones of some of a model's parts, in the order that their vertices first use them.
func findBones(model *asset.Model, parts []asset.Part) (*bones, error) {
	found := &bones{numbers: map[bone]int{}, ofPart: make([][]int, len(parts))}
	intern := func(b bone) int {
		if _, ok := found.numbers[b]; !ok {
			found.numbers[b] = len(found.list)
			found.list = append(found.list, b)
		}
		return found.numbers[b]
	}
	ofSkin := make([][]int, len(model.Skins))
	for i, part := range parts {
		if isRigid(&part) {
			found.ofPart[i] = []int{intern(bone{part.Joint, mgl32.Ident4()})}
			continue
		}
		skin := &model.Skins[part.Skin]
		if ofSkin[part.Skin] == nil {
			ofSkin[part.Skin] = slices.Repeat([]int{asset.None}, len(skin.Joints))
		}
		indices := ofSkin[part.Skin]
		for k, joint := range part.Mesh.Joints {
			if part.Mesh.Weights[k] > 0 && indices[joint] == asset.None {
				indices[joint] = intern(bone{skin.Joints[joint], skin.InverseBind[joint]})
			}
		}
		found.ofPart[i] = indices
	}
	if len(found.list) > maxBones {
		return nil, fmt.Errorf("its meshes follow %d joints, past the limit of %d; join rigid parts into fewer meshes", len(found.list), maxBones)
	}
	return found, nil
}

func isRigid(part *asset.Part) bool {
	return part.Skin == asset.None || part.Mesh.Influences == 0
}

type influence struct {
	bone   int
	weight float32
}

// appendInfluences appends the bones that move a vertex of a part.
func (b *bones) appendInfluences(to []influence, model *asset.Model, part, vertex int) []influence {
	if isRigid(&model.Parts[part]) {
		return append(to, influence{b.ofPart[part][0], 1})
	}
	mesh := model.Parts[part].Mesh
	for k := vertex * mesh.Influences; k < (vertex+1)*mesh.Influences; k++ {
		if mesh.Weights[k] > 0 {
			to = append(to, influence{b.ofPart[part][mesh.Joints[k]], mesh.Weights[k]})
		}
	}
	return to
}
