package reading

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A few bytes of a file can ask for any amount of memory: a count may have no data behind it, and
// anything can be used many times over. So what a file may unpack to grows with the bytes it really has.
const (
	freeBytes    = 128 << 20 // vertices and keys that any file may unpack to
	bytesPerByte = 64        // and this much more for each byte read
)

// Generous sizes in bytes, which include what posing and baking will make of each thing.
const (
	partSize    = 256
	morphSize   = 64
	channelSize = 128
	matrixSize  = 64
	keySize     = 32
	vertexSize  = 64
	offsetSize  = 64 // of one morph target at one vertex
	indexSize   = 8
)

func (l *Load) allowedBytes() int64 { return freeBytes + bytesPerByte*l.bytesRead }

// Unspent returns how many bytes can still be claimed.
func (l *Load) Unspent() int64 { return l.allowedBytes() - l.bytesSpent }

// Spend claims memory for count things of the given size, before they are allocated.
func (l *Load) Spend(count, size int) error {
	if l.bytesSpent += int64(count) * int64(size); l.Unspent() < 0 {
		return fmt.Errorf("the counts are far beyond the file's %d bytes: it may unpack to %d MiB at most",
			l.bytesRead, l.allowedBytes()>>20)
	}
	return nil
}

// SpendMorphs claims memory for count entries of Model.Morphs.
func (l *Load) SpendMorphs(count int) error { return l.Spend(count, morphSize) }

// SpendSkin claims memory for a skin of so many joints.
func (l *Load) SpendSkin(joints int) error { return l.Spend(joints, matrixSize) }

// SpendChannels claims memory for count channels of so many keys each. Channels that share their
// keys each count in full, since baking works through every one.
func (l *Load) SpendChannels(count, keys int) error { return l.Spend(count, channelSize+keySize*keys) }

// SpendPart claims memory for one more part that shows a finished mesh. Parts that share a mesh each
// count in full, since posing and drawing work through it again for every one.
func (l *Load) SpendPart(mesh *asset.Mesh) error {
	l.sceneVertices += int64(len(mesh.Positions))
	if err := asset.CheckSceneVertices(l.sceneVertices); err != nil {
		return err
	}
	return cmp.Or(
		l.Spend(len(mesh.Positions), vertexSize+4*mesh.Influences+2*len(mesh.Targets)),
		l.Spend(l.morphOffsets(mesh), offsetSize),
		l.Spend(1, partSize+indexSize*len(mesh.Indices)+8*len(mesh.Targets)),
	)
}

// morphOffsets counts, over all of a mesh's morph targets, the vertices that the target moves.
func (l *Load) morphOffsets(mesh *asset.Mesh) int {
	count, known := l.meshOffsets[mesh]
	if !known {
		for _, t := range mesh.Targets {
			count += max(l.countNonZero(t.Positions), l.countNonZero(t.Normals), l.countNonZero(t.Tangents))
		}
		l.meshOffsets[mesh] = count
	}
	return count
}

// countNonZero goes through a list of offsets only once, however many targets share it.
func (l *Load) countNonZero(offsets []mgl32.Vec3) int {
	if len(offsets) == 0 {
		return 0
	}
	count, known := l.listOffsets[&offsets[0]]
	if !known {
		for _, offset := range offsets {
			if offset != (mgl32.Vec3{}) {
				count++
			}
		}
		l.listOffsets[&offsets[0]] = count
	}
	return count
}
