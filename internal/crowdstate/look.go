package crowdstate

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/srgb"
)

// The limits on a look. Glow stays within the range of a 16-bit float.
const (
	MaxGlow    = 10000
	MaxOutline = 16
)

// A LookKey is a checked look, as the user gave it. The zero value is the plain look.
type LookKey struct {
	Outfit                  OutfitKey
	Fade, Glow, Outline     float32
	GlowColor, OutlineColor color.NRGBA
	NoShadow                bool
}

// A Look is a record that all who look alike share.
type Look struct {
	Outfit       uint32     // its index in [View.Outfits]
	Opacity      float32    // from 0 to 1
	Glow         mgl32.Vec3 // linear light, added as emission is
	OutlineColor mgl32.Vec3 // linear
	OutlineWidth float32    // in pixels; 0 is none
	CastsShadow  bool
	Users        int    // how many characters have it; at 0 the record is unused, but for the plain one
	Stamp        uint64 // the [View.LookClock] at which the fields above Users were last written

	key  LookKey
	hash uint32
	next uint32 // the next record in its bucket, or 0
}

// LookUses counts the characters that use each feature of looks.
type LookUses struct {
	Any                                           int // those whose look is not the plain one
	Dressed, Faded, Glowing, Outlined, Shadowless int // Dressed are those whose outfit is not the plain one
}

func (u *LookUses) add(look *Look, count int) {
	u.Any += count
	u.Dressed += count * int(layout.Flag(look.Outfit != 0))
	u.Faded += count * int(layout.Flag(look.Opacity < 1))
	u.Glowing += count * int(layout.Flag(look.Glow != mgl32.Vec3{}))
	u.Outlined += count * int(layout.Flag(look.OutlineWidth > 0))
	u.Shadowless += count * int(layout.Flag(!look.CastsShadow))
}

// looks is a table of the distinct looks in use. Its first record is the plain one.
//
// Records are found by a hash table that is chained through them. Unlike a Go map, it never
// allocates while keys come and go at the same rate, as they do when characters fade.
type looks struct {
	bySlot  []uint32 // as far as any slot has had one
	records []Look
	buckets []uint32 // the first record of each, or 0; their number is a power of two
	unused  []uint32
	outfits outfits
	uses    LookUses
	clock   uint64

	indexClock uint64 // counts the changes to bySlot

	glowColor, outlineColor lastColor
}

// lastColor spares converting the same colour again and again.
type lastColor struct {
	stored color.NRGBA
	linear mgl32.Vec3
}

func (c *lastColor) convert(stored color.NRGBA) mgl32.Vec3 {
	if stored != c.stored {
		c.stored, c.linear = stored, srgb.Linear(stored, srgb.White())
	}
	return c.linear
}

// SetLook sets a slot's look. A character that has a record to itself keeps it, unless it joins another's,
// so that only the record changes.
func (s *State) SetLook(slot int, model *asset.Model, key LookKey) {
	view, t := s.View(), &s.looks
	if view.LookKey(slot) == key {
		return
	}
	if t.records == nil {
		t.start(model)
	}
	old := view.LookIndex(slot)
	outfit := t.records[old].Outfit
	if key.Outfit != t.records[old].key.Outfit {
		t.outfits.release(outfit)
		outfit = t.outfits.acquire(model, key.Outfit)
	}
	t.release(old)
	if index := t.acquire(&key, outfit); index != old {
		t.bySlot = lengthen(t.bySlot, slot+1)
		t.bySlot[slot] = index
		t.indexClock++
	}
}

func (t *looks) start(model *asset.Model) {
	white := mgl32.Vec3{1, 1, 1}
	t.clock, t.buckets = 1, make([]uint32, 16)
	t.records = []Look{{Opacity: 1, OutlineColor: white, CastsShadow: true, Stamp: 1}}
	t.outfits = outfits{records: []Outfit{{Parts: PlainParts(model), Stamp: 1}}, byKey: map[OutfitKey]uint32{}, clock: 1}
	t.glowColor.linear, t.outlineColor.linear = white, white
}

// acquire returns the record of a look, which has one more user.
func (t *looks) acquire(key *LookKey, outfit uint32) uint32 {
	if *key == (LookKey{}) {
		return 0
	}
	hash := key.hash(outfit)
	index := *t.bucket(hash)
	for index != 0 && (t.records[index].hash != hash || t.records[index].key != *key) {
		index = t.records[index].next
	}
	if index == 0 {
		if index = takeUnused(&t.records, &t.unused); len(t.records) > len(t.buckets)/2 {
			t.growBuckets()
		}
		t.clock++
		t.records[index] = Look{
			Outfit: outfit, Opacity: 1 - key.Fade, CastsShadow: !key.NoShadow,
			Glow:         t.glowColor.convert(key.GlowColor).Mul(key.Glow),
			OutlineColor: t.outlineColor.convert(key.OutlineColor), OutlineWidth: key.Outline,
			Stamp: t.clock, key: *key, hash: hash,
		}
		t.link(index)
	}
	t.records[index].Users++
	t.uses.add(&t.records[index], 1)
	return index
}

func (t *looks) release(index uint32) {
	if index == 0 {
		return
	}
	record := &t.records[index]
	t.uses.add(record, -1)
	if record.Users--; record.Users > 0 {
		return
	}
	link := t.bucket(record.hash)
	for *link != index {
		link = &t.records[*link].next
	}
	*link, record.key, t.unused = record.next, LookKey{}, append(t.unused, index)
}

func (t *looks) bucket(hash uint32) *uint32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

func (t *looks) link(index uint32) {
	first := t.bucket(t.records[index].hash)
	t.records[index].next, *first = *first, index
}

func (t *looks) growBuckets() {
	t.buckets = make([]uint32, 2*len(t.buckets))
	for index := range t.records {
		if t.records[index].Users > 0 {
			t.link(uint32(index))
		}
	}
}

// hash mixes the key's fields, with its outfit's index in place of the outfit.
func (k *LookKey) hash(outfit uint32) uint32 {
	word := func(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24 }
	// Dropping the sign gives -0 the hash of 0, which it equals. No other value is negative.
	bits := func(x float32) uint32 { return math.Float32bits(x) &^ (1 << 31) }
	var hash uint64
	for _, field := range [...]uint32{2*outfit + layout.Flag(k.NoShadow), bits(k.Fade), bits(k.Glow), bits(k.Outline), word(k.GlowColor), word(k.OutlineColor)} {
		hash = (hash ^ hash>>32 ^ uint64(field)) * 0x9e3779b97f4a7c15
	}
	return uint32(hash >> 32)
}

// LookIndex returns the index of a slot's look in [View.Looks], which is 0 for the plain look.
func (v View) LookIndex(slot int) uint32 {
	if indices := v.state.looks.bySlot; slot < len(indices) {
		return indices[slot]
	}
	return 0
}

// LookIndexClock counts the changes to any slot's [View.LookIndex].
func (v View) LookIndexClock() uint64 { return v.state.looks.indexClock }

// LookKey returns a slot's look as it was given.
func (v View) LookKey(slot int) LookKey {
	if index := v.LookIndex(slot); index != 0 {
		return v.state.looks.records[index].key
	}
	return LookKey{}
}

// Looks returns the table of looks. Record 0 is the plain look, whose users are not counted.
// It is empty until a character has had another, and never shrinks.
func (v View) Looks() []Look { return v.state.looks.records }

// LookClock returns the stamp of the latest change to a record of [View.Looks].
func (v View) LookClock() uint64 { return v.state.looks.clock }

// LookUses tells which features of looks the crowd's characters use now.
func (v View) LookUses() LookUses { return v.state.looks.uses }
