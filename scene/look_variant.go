package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
)

// A Variant describes a material variant that a model's file lacks. It needs a Texture, Dyes or both.
type Variant struct {
	// Name is what an outfit chooses it by. If the model has a variant of that name, this adds to it.
	Name string
	// Parts names the parts or materials that change. By default a Texture replaces every base colour
	// texture, and Dyes act on every part.
	Parts []string
	// Texture takes the place of the base colour texture. It is copied, and may be of another size.
	Texture image.Image
	// Dyes recolour the base colour texture, or the base colour of a material that has none.
	Dyes []Dye
}

// A Dye turns one hue into another colour, and keeps its light and shade. Other hues and greys stay as
// they are, so it can give a team its colour where cloth, skin and steel share one texture.
type Dye struct {
	// From becomes exactly To. Its paler and darker shades become those of To. It cannot be a grey.
	From, To color.NRGBA
	// Range is how far a hue may be from that of From, in the degrees of a colour picker. The default is 18.
	// The dye fades out over a fifth as much again.
	Range float32
}

// WithVariants returns a model that shares this one's data, and has more material variants.
// Each takes memory for its own textures, and for nothing else.
func (m *Model) WithVariants(variants ...Variant) (*Model, error) {
	derived := m.derive()
	for _, v := range variants {
		if err := v.addTo(hidden.Of(derived)); err != nil {
			return nil, fmt.Errorf("%s cannot have the variant %.80q: %w", m.Name(), v.Name, err)
		}
	}
	return derived, nil
}

// Texture returns a copy of the base colour texture of a part or a material, to paint on for a [Variant].
// If the name fits several parts, it is that of the first that has one.
func (m *Model) Texture(name string) (*image.NRGBA, error) {
	data := hidden.Of(m)
	parts, err := partsOrMaterialNamed(data, name, func(part int) int { return data.Parts[part].Mesh.Material })
	if err != nil {
		return nil, fmt.Errorf("%s %w", m.Name(), err)
	}
	for _, part := range parts {
		if i := data.Materials[data.Parts[part].Mesh.Material].Maps[asset.BaseColorMap].Image; i != asset.None {
			return copyTexture(data.Images[i].Pixels)
		}
	}
	return nil, fmt.Errorf("%s has no base colour texture on %.80q", m.Name(), name)
}

func (v *Variant) addTo(m *asset.Model) (err error) {
	switch {
	case v.Name == "":
		return errors.New("give it a Name")
	case v.Texture == nil && len(v.Dyes) == 0:
		return errors.New("give it a Texture or Dyes")
	}
	made := derive.Variant{Name: v.Name}
	for _, dye := range v.Dyes {
		switch inRange := 0 <= dye.Range && dye.Range <= 180; {
		case !inRange:
			return fmt.Errorf("a dye's Range must be from 0 to 180 degrees, not %v", dye.Range)
		case !derive.HasHue(dye.From):
			return errors.New("a dye's From is too near grey to have a hue; an outfit's Colors can colour what is grey")
		}
		made.Dyes = append(made.Dyes, derive.Dye{From: dye.From, To: dye.To, Range: float64(cmp.Or(dye.Range, 18))})
	}
	if made.Parts, err = v.findParts(m); err != nil {
		return err
	}
	if v.Texture != nil {
		if made.Texture, err = copyTexture(v.Texture); err != nil {
			return err
		}
	}
	return derive.AddVariant(m, made)
}

func (v *Variant) findParts(m *asset.Model) (parts []int, err error) {
	for _, name := range v.Parts {
		named, err := partsOrMaterialNamed(m, name, func(part int) int { return m.Parts[part].Mesh.Material })
		if err != nil {
			return nil, fmt.Errorf("the model %w", err)
		}
		parts = append(parts, named...)
	}
	for i := 0; len(v.Parts) == 0 && i < len(m.Parts); i++ {
		if v.Texture == nil || m.Materials[m.Parts[i].Mesh.Material].Maps[asset.BaseColorMap].Image != asset.None {
			parts = append(parts, i)
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("it would change no part; name the Parts that are to have it")
	}
	slices.Sort(parts)
	return slices.Compact(parts), nil
}

func copyTexture(texture image.Image) (*image.NRGBA, error) {
	bounds := texture.Bounds()
	if bounds.Empty() {
		return nil, errors.New("its texture has no pixels")
	}
	if err := asset.CheckImageSize(bounds.Dx(), bounds.Dy()); err != nil {
		return nil, fmt.Errorf("its texture: %w", err)
	}
	// Package draw would premultiply, and lose the colour of what is nearly transparent.
	pixels := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		if same, ok := texture.(*image.NRGBA); ok {
			copy(pixels.Pix[y*pixels.Stride:][:pixels.Stride], same.Pix[same.PixOffset(bounds.Min.X, bounds.Min.Y+y):])
			continue
		}
		for x := range bounds.Dx() {
			pixels.Set(x, y, texture.At(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return pixels, nil
}
