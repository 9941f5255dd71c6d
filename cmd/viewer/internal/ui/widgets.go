//go:build !headless

package ui

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/printable"
	"github.com/throng/throng/graph"
)

// Colours as 0xRRGGBB, for ink and shade.
const (
	canvasColour = 0x1b1e24
	nodeColour   = 0x353b47
	lineColour   = 0x7d8698
	textColour   = 0xe4e8ef
	softColour   = 0xc3c9d4 // second to text, and still legible on a lit fill
	faintColour  = 0x98a1b3
	accentColour = 0x4c9be8 // selected
	activeColour = 0xf0a63c // playing
	entryColour  = 0x4fae6b // the entry state, and a state's root
	faultColour  = 0xe5605a
)

func vec(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

// em is a length in heights of the font, so that it scales with the display.
func em(heights float32) float32 { return heights * imgui.FontSize() }

// shade is a colour for styles and text.
func shade(rgb uint32, alpha float32) imgui.Vec4 {
	return imgui.Vec4{X: float32(rgb>>16) / 255, Y: float32(rgb>>8&0xFF) / 255, Z: float32(rgb&0xFF) / 255, W: alpha}
}

// ink is a colour for draw lists.
func ink(rgb uint32, alpha float32) uint32 { return imgui.ColorConvertFloat4ToU32(shade(rgb, alpha)) }

// label makes a name from a file safe where ImGui takes "##" to start an id. Push an id of your own with it.
func label(name string) string {
	return cmp.Or(strings.ReplaceAll(printable.Line(name), "##", "# #"), "(unnamed)")
}

// text shows a line as it is. imgui.Text and its kin would take it for a printf format.
func text(line string) { imgui.TextUnformatted(printable.Line(line)) }

// note shows wrapped text in a colour.
func note(rgb uint32, line string) {
	imgui.PushStyleColorVec4(imgui.ColText, shade(rgb, 1))
	imgui.PushTextWrapPos()
	text(line)
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
}

// tip explains the last item while the pointer rests on it.
func tip(line string) {
	if imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(em(24))
		text(line)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// row starts a line of a form: its caption, with the next item filling the rest.
func row(caption string) (id string) {
	imgui.AlignTextToFramePadding()
	note(faintColour, caption)
	imgui.SameLineV(em(7.5), 0)
	imgui.SetNextItemWidth(-1)
	return "##" + caption
}

// The fields below return the new value, and whether the user has changed it.

// nameField reports a change only once the user has finished typing.
func nameField(id, value string) (string, bool) {
	typed := value
	imgui.InputTextWithHint(id, "", &typed, imgui.InputTextFlagsAutoSelectAll, nil)
	return typed, imgui.IsItemDeactivatedAfterEdit() && typed != value
}

// numberField is dragged, or clicked and typed in. With lo equal to hi it has no limits.
func numberField(id string, value, step, lo, hi float64) (float64, bool) {
	shown := float32(value)
	if !imgui.DragFloatV(id, &shown, float32(step), float32(lo), float32(hi), "%.4g", imgui.SliderFlagsClampOnInput) || shown*0 != 0 {
		return value, false
	}
	return decimal(shown), true
}

// decimal widens a float32 to the number that it shows as, so that a file gets 0.1 and not 0.10000000149.
func decimal(x float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return wide
}

func choiceField[T ~string](id string, value T, choices []T) (T, bool) {
	changed := false
	if imgui.BeginComboV(id, label(cmp.Or(string(value), "(none)")), imgui.ComboFlagsHeightLarge) {
		for i, choice := range choices {
			imgui.PushIDInt(int32(i))
			if imgui.SelectableBoolV(label(cmp.Or(string(choice), "(none)")), choice == value, 0, vec(0, 0)) && choice != value {
				value, changed = choice, true
			}
			imgui.PopID()
		}
		imgui.EndCombo()
	}
	return value, changed
}

// clipField picks one of the model's clips, by a name that a graph can use for it.
func (a *app) clipField(id, value string) (string, bool) {
	if !imgui.BeginComboV(id, label(cmp.Or(value, "(none)")), imgui.ComboFlagsHeightLarge) {
		return value, false
	}
	defer imgui.EndCombo()
	return a.pickClip(value)
}

// pickClip fills a popup with the clips and a search. Enter takes the exact name, or else the first match.
func (a *app) pickClip(current string) (clip string, picked bool) {
	if imgui.IsWindowAppearing() {
		a.clipSearch = ""
	}
	// The click that opens a submenu takes the keyboard back to its parent, so asking once is not enough.
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(em(16))
	entered := imgui.InputTextWithHint("##search", "Search the clips", &a.clipSearch, imgui.InputTextFlagsEnterReturnsTrue, nil)
	clips, shown := len(a.studio.Rig.Clips), 0
	imgui.BeginChildStrV("clips", vec(em(16), imgui.TextLineHeightWithSpacing()*float32(min(max(clips, 1), 12))), 0, 0)
	for i := range clips {
		if name := a.studio.ClipName(graph.ClipID(i)); matches(name, a.clipSearch) {
			imgui.PushIDInt(int32(i))
			if imgui.SelectableBoolV(label(name), name == current, 0, vec(0, 0)) || entered && (!picked || matches(a.clipSearch, name)) {
				clip, picked = name, true
			}
			a.landmark("clip " + name)
			imgui.PopID()
			shown++
		}
	}
	if clips == 0 {
		note(faintColour, "The model has no clips.")
	} else if shown == 0 {
		note(faintColour, "No clip has that in its name.")
	}
	if imgui.EndChild(); picked || imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
	return clip, picked
}

func matches(name, search string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(strings.TrimSpace(search)))
}
