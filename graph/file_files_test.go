package graph

import (
	"fmt"
	"strings"
	"testing"
)

func TestNamedFilesAreReadAndSavedAsWritten(t *testing.T) {
	def := must(Load("testdata/every-key-v2.json"))
	same(t, def.Model, &ModelFile{File: "../models/hero.vrm", Scene: "1", TurnVRM0: true, Hips: "Root", Humanoid: map[string]string{"spine": "Spine"}})
	same(t, def.ClipFiles, []ClipFile{
		{File: `clips\own.glb`}, {File: "./run.bvh", Retarget: true, Scene: "Take", Humanoid: map[string]string{"head": "Skull"}},
	})
	same(t, def.DerivedClips, []DerivedClip{{Name: "Stride", Source: "run", Start: 0.5, End: 1.25, Mirror: true, CloseLoop: true}})
	same(t, must(Decode(must(def.MarshalJSON()))), def)
}

func TestNamedFilesNeedVersion2OrNone(t *testing.T) {
	for key, valid := range map[string]bool{
		`"model": "a.glb"`: true, `"model": {"file": "a.glb"}`: true, `"model": 7`: false, `"model": {"id": 7}`: false,
		`"clipFiles": ["a.bvh", {"file": "b.fbx"}]`: true, `"clipFiles": [1]`: false,
		`"derivedClips": [{"source": 0}]`: true, `"derivedClips": ["Walk"]`: false,
	} {
		for version, alive := range map[string]bool{`"version": 1,`: false, "": valid} {
			def := must(Decode(fmt.Appendf(nil, `{%s %s, "layers": []}`, version, key)))
			if (versionOf(def) == 2) != alive || (len(def.Extra) == 0) != alive {
				t.Errorf("%s %s gives %+v", version, key, def)
			}
		}
	}
}

func TestMistakesInNamedFilesHaveAPlace(t *testing.T) {
	for keys, want := range map[string]string{
		`"model": {"fiel": "a.glb"}`:                           `model: it has no "file"`,
		`"model": {"file": "a", "humanoid": ["Hips"]}`:         `model: "humanoid" must be an object of names`,
		`"clipFiles": ["a", {"file": "b", "retarget": "yes"}]`: `clip file 2: "retarget" must be true or false`,
		`"clipFiles": ["clips\Walk.fbx"]`:                      "a backslash must be doubled",
		`"derivedClips": [{"name": "Left"}]`:                   `derived clip "Left": it has no "source"`,
	} {
		def, err := Decode(fmt.Appendf(nil, `{"version": 2, %s, "layers": []}`, keys))
		if err == nil {
			_, err = Compile(def)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}
