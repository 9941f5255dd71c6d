//go:build linux || darwin

package scene_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/throng/throng/scene"
)

func TestLinksAndPipesNamedByAFile(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	if err := errors.Join(
		os.Mkdir(in("data"), 0o700), os.WriteFile(in("data/a.bin"), make([]byte, 36), 0o600), syscall.Mkfifo(in("pipe"), 0o600),
		os.Symlink("data", in("near")), os.Symlink("../near/a.bin", in("data/b.bin")), os.Symlink("loop", in("loop")),
		os.Symlink(in("data"), in("far")), os.Symlink("far/a.bin", in("indirect")), os.Symlink("pipe", in("piped")),
	); err != nil {
		t.Fatal(err)
	}
	for uri, want := range map[string]string{
		"near/b.bin": "", `near\a.bin`: "",
		"far/a.bin": "absolute paths are not followed", "indirect": "absolute paths are not followed",
		"loop": "form a loop", "pipe": "not a regular file", "piped": "not a regular file",
	} {
		text := fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
			"accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":3}],
			"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":%q}]}`, uri)
		if err := os.WriteFile(in("a.gltf"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, fromPath := scene.Load(in("a.gltf"), scene.LoadOptions{})
		_, fromFS := scene.LoadFS(os.DirFS(dir), "a.gltf", scene.LoadOptions{})
		for _, err := range []error{fromPath, fromFS} {
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got error %v, want %q", uri, err, want)
			}
		}
	}
}
