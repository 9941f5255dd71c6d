//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/studio"
)

// A fileBrowser asks for a file to open or to save.
type fileBrowser struct {
	title, verb   string
	extensions    []string
	saving        bool
	choose        func(path string) // nil while it is closed
	folder, typed string
	entries       []studio.Entry
	problem       string
	refocus       bool
}

func (b *fileBrowser) enter(folder string) {
	var err error
	b.folder, b.problem, b.refocus = folder, "", true
	if b.entries, err = studio.List(folder, b.extensions); err != nil {
		b.problem = err.Error()
	}
}

// list returns whether a file was double-clicked.
func (b *fileBrowser) list(size imgui.Vec2) (accepted bool) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, shade(canvasColour, 1))
	imgui.BeginChildStrV("files"+b.folder, size, imgui.ChildFlagsBorders, 0)
	imgui.PopStyleColor()
	defer imgui.EndChild()
	if len(b.entries) == 0 {
		note(faintColour, "Nothing here of this kind")
	}
	for i, entry := range b.entries {
		name, colour := entry.Name, uint32(textColour)
		if entry.Folder {
			name, colour = name+"/", 0x9cc8f5
		}
		imgui.PushIDInt(int32(i))
		imgui.PushStyleColorVec4(imgui.ColText, shade(colour, 1))
		clicked := imgui.SelectableBoolV(label(name), entry.Name == b.typed, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups, vec(0, 0))
		imgui.PopStyleColor()
		imgui.PopID()
		switch twice := imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft); {
		case !clicked:
		case !entry.Folder:
			b.typed, accepted = entry.Name, twice
		case !twice: // the second click of a pair would land in the new folder
			b.enter(filepath.Join(b.folder, entry.Name))
			return false
		}
	}
	return accepted
}

// browse asks for a file: one to save if a name is suggested, or else one to open.
func (d *dialogs) browse(title, verb, name string, extensions []string, choose func(path string)) {
	b, files := &d.browser, d.studio.Files()
	folder, _ := filepath.Abs(cmp.Or(b.folder, filepath.Dir(cmp.Or(files.Graph, files.Model))))
	*b = fileBrowser{title: title, verb: verb, extensions: extensions, saving: name != "", choose: choose, typed: name}
	b.enter(folder)
}

func (d *dialogs) drawBrowser() {
	b, screen := &d.browser, imgui.CurrentIO().DisplaySize()
	width := min(em(36), screen.X-em(3))
	if imgui.Button("Up") {
		b.enter(filepath.Dir(b.folder))
	}
	imgui.SameLine()
	imgui.PushTextWrapPosV(width)
	text(b.folder)
	accepted := b.list(vec(width, min(em(18), screen.Y*0.45)))
	if b.refocus && !imgui.IsAnyMouseDown() {
		b.refocus = false
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	accepted = imgui.InputTextWithHint("##path", "A name, or a whole path", &b.typed, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil) || accepted
	if b.problem != "" {
		imgui.PushStyleColorVec4(imgui.ColText, shade(faultColour, 1))
		text(b.problem)
		imgui.PopStyleColor()
	}
	imgui.PopTextWrapPos()
	accepted = imgui.ButtonV(b.verb, vec(em(8), 0)) || accepted
	imgui.SameLine()
	if imgui.ButtonV("Cancel", vec(em(8), 0)) || d.keys.pressed("Escape") {
		b.choose = nil
	} else if accepted {
		d.acceptPath()
	}
}

func (d *dialogs) acceptPath() {
	b := &d.browser
	path := studio.Resolve(b.folder, b.typed)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		b.typed = ""
		b.enter(path)
		return
	}
	if b.saving && filepath.Ext(path) == "" {
		path += b.extensions[0]
	}
	choose := b.choose
	finish := func() { b.choose = nil; choose(path) }
	switch _, err := os.Stat(path); {
	case !b.saving && err != nil:
		b.problem, b.refocus = "There is no file "+path, true
	case b.saving && err == nil:
		d.question = &question{
			text:    fmt.Sprintf("%s already exists. Replace it?", filepath.Base(path)),
			answers: []answer{{"Replace", finish}, {"Cancel", nil}},
		}
	default:
		finish()
	}
}
