package crowdstate

import (
	"encoding/binary"
	"math"
	"slices"
	"unique"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A PartLook is how an outfit draws one of a model's parts.
type PartLook struct {
	Shown    bool
	Color    mgl32.Vec3 // linear; multiplies the base colour of every vertex, whatever its share of the tint
	Material int        // the index in the model's materials of the one that draws it
}

// PlainParts returns how the model's own file draws its parts.
func PlainParts(model *asset.Model) []PartLook {
	parts := make([]PartLook, len(model.Parts))
	for i, part := range model.Parts {
		parts[i] = PartLook{Shown: !part.Hidden, Color: mgl32.Vec3{1, 1, 1}, Material: part.Mesh.Material}
	}
	return parts
}

// An OutfitKey stands for a list of [PartLook]. Equal lists have equal keys, which compare in constant
// time. The zero value stands for [PlainParts].
type OutfitKey struct{ packed unique.Handle[string] }

// packedPart is the size of a part in a key: three colours, the material, and whether it is shown.
const packedPart = 17

// KeyOf returns the key of a list that has an entry for each of the model's parts.
func KeyOf(model *asset.Model, parts []PartLook) OutfitKey {
	if slices.Equal(parts, PlainParts(model)) {
		return OutfitKey{}
	}
	packed := make([]byte, 0, packedPart*len(parts))
	for _, part := range parts {
		for _, channel := range part.Color {
			packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(channel))
		}
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(part.Material)), 0)
		if part.Shown {
			packed[len(packed)-1] = 1
		}
	}
	return OutfitKey{unique.Make(string(packed))}
}

// AppendParts appends the list that the key stands for.
func (k OutfitKey) AppendParts(parts []PartLook, model *asset.Model) []PartLook {
	if k == (OutfitKey{}) {
		return append(parts, PlainParts(model)...)
	}
	for packed := k.packed.Value(); packed != ""; packed = packed[packedPart:] {
		word := func(i int) uint32 { return binary.LittleEndian.Uint32([]byte(packed[4*i : 4*i+4])) }
		parts = append(parts, PartLook{
			Shown:    packed[packedPart-1] == 1,
			Color:    mgl32.Vec3{math.Float32frombits(word(0)), math.Float32frombits(word(1)), math.Float32frombits(word(2))},
			Material: int(word(3)),
		})
	}
	return parts
}

// An Outfit is the share of a look that depends on the model's parts. It changes seldom, so looks that
// differ only in their fade, glow, outline or shadow have the same one.
type Outfit struct {
	Parts []PartLook // by the index in the model's parts
	Users int        // how many characters wear it; at 0 the record is unused, but for the plain one
	Stamp uint64     // the [View.OutfitClock] at which Parts was last written

	key OutfitKey
}

// outfits is a table of the distinct outfits in use. Its first record is the plain one.
type outfits struct {
	records []Outfit
	byKey   map[OutfitKey]uint32
	unused  []uint32
	clock   uint64
}

// acquire returns the record of an outfit, which has one more user.
func (t *outfits) acquire(model *asset.Model, key OutfitKey) uint32 {
	if key == (OutfitKey{}) {
		return 0
	}
	index, found := t.byKey[key]
	if !found {
		index = takeUnused(&t.records, &t.unused)
		record := &t.records[index]
		t.clock++
		*record = Outfit{Parts: key.AppendParts(record.Parts[:0], model), Stamp: t.clock, key: key}
		t.byKey[key] = index
	}
	t.records[index].Users++
	return index
}

func (t *outfits) release(index uint32) {
	if index == 0 {
		return
	}
	record := &t.records[index]
	if record.Users--; record.Users == 0 {
		delete(t.byKey, record.key)
		record.key, t.unused = OutfitKey{}, append(t.unused, index)
	}
}

// takeUnused returns the index of the record that was given up last, or else of a new one.
func takeUnused[T any](records *[]T, unused *[]uint32) uint32 {
	if last := len(*unused) - 1; last >= 0 {
		index := (*unused)[last]
		*unused = (*unused)[:last]
		return index
	}
	*records = lengthen(*records, len(*records)+1)
	return uint32(len(*records) - 1)
}

// Outfits returns the table that [Look.Outfit] indexes. Record 0 is the plain outfit, whose users are
// not counted. It is empty until a character has had a look, and never shrinks.
func (v View) Outfits() []Outfit { return v.state.looks.outfits.records }

// OutfitClock returns the stamp of the latest change to an outfit's parts.
func (v View) OutfitClock() uint64 { return v.state.looks.outfits.clock }
