// Card builds the tests' pretend graphics card into a folder, and prints the path of its manifest.
// Any program can then be run on it:
//
//	VK_ICD_FILENAMES=$(go run ./tools/card out) bin/viewer-headless render --validate -o out/card.png
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: card FOLDER")
	}
	manifest, err := build(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(manifest)
}

func build(folder string) (manifest string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	return gputest.BuildPretendCard(folder, gpu.NeededStorageBuffers)
}
