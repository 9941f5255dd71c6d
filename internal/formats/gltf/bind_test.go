package gltf

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The binder must agree with encoding/json on what is faulty, and on what the rest means.
func FuzzBind(f *testing.F) {
	type sample struct {
		A string `json:"a_b"`
		B *bool
		C []float32
		D []struct{ E, F string }
		G map[string][]*float32
	}
	for _, text := range []string{
		`{}`, ` { "a_b" : "\"\\\u00e9\ud83d" , "B" : true , "c" : [ -1.5e2 , null ] } `, "{\"a_b\":\"\xff\"}",
		`{"x":{"]":["}\\",{}]},"d":[{"\u0065":"1"},{},null],"g":{"":[],"k":[0,null],"n":null}}`,
		`{"b":0}`, `{"c":[1e39]}`, `{"d":[[]]}`, `{"g":{"k":{}}}`, `{"c":"1"}`, `{"c":[1,]}`, `{"a_b":"`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.HasPrefix(strings.TrimSpace(text), "{") {
			return
		}
		var got, want sample
		start, err := checkSyntax([]byte(text))
		if err == nil {
			err = newBinder(len(text)).bind(start, &got)
		}
		if wantErr := json.Unmarshal([]byte(text), &want); (err == nil) != (wantErr == nil) {
			t.Fatalf("got error %v, want %v", err, wantErr)
		}
		if diff := cmp.Diff(want, got); err == nil && diff != "" && !repeatsAKey(start) {
			t.Error(diff)
		}
	})
}

// repeatsAKey finds what glTF forbids, and encoding/json merges.
func repeatsAKey(object jsonText) bool {
	seen := map[string]bool{}
	for rest := object.enter(); !rest.atEnd(); rest = rest.skip().next() {
		var key []byte
		if key, rest = rest.key(); seen[strings.ToLower(string(key))] {
			return true
		}
		seen[strings.ToLower(string(key))] = true
	}
	return false
}
