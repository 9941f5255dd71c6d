package gputest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/testenv"
)

// CardStep is the time that the pretend card reports from each of a timer's marks to the next.
const CardStep = 4 * time.Microsecond

// UsePretendCard makes testdata/card.c the only driver, for the rest of the test and for the programs
// that it starts. That is a software driver dressed as the least of graphics cards.
func UsePretendCard(t testing.TB) {
	t.Helper()
	UsePretendCardWith(t, gpu.NeededStorageBuffers)
}

// UsePretendCardWith is [UsePretendCard] for a card that allows a shader so many storage buffers.
func UsePretendCardWith(t testing.TB, storageBuffers int) {
	t.Helper()
	Open(t) // skips on a machine without Vulkan
	manifest, err := BuildPretendCard(t.TempDir(), storageBuffers)
	if errors.Is(err, errNoSoftwareDriver) {
		testenv.Missing(t, "%v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Setenv("VK_ICD_FILENAMES", manifest)
	t.Setenv("VK_DRIVER_FILES", manifest)
}

// BuildPretendCard compiles the card into a folder, and returns the manifest to give Vulkan's loader.
func BuildPretendCard(folder string, storageBuffers int) (manifest string, err error) {
	driver, err := softwareDriver()
	if err != nil {
		return "", err
	}
	library, manifest := filepath.Join(folder, "card.so"), filepath.Join(folder, "card.json")
	source := filepath.Join(testenv.Root(), "internal", "gputest", "testdata", "card.c")
	cc := exec.Command("cc", "-shared", "-fPIC", "-o", library, source, "-ldl",
		fmt.Sprintf("-DDRIVER=%q", driver), fmt.Sprintf("-DSTORAGE_BUFFERS=%d", storageBuffers))
	if out, err := cc.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	const text = `{"file_format_version": "1.0.1", "ICD": {"library_path": %q, "api_version": "1.1.0", "is_portability_driver": true}}`
	return manifest, os.WriteFile(manifest, fmt.Appendf(nil, text, library), 0o600)
}

var errNoSoftwareDriver = errors.New("the pretend card needs lavapipe or SwiftShader")

// softwareDriver returns the library of the software driver that the tests were told to use, or of lavapipe.
func softwareDriver() (string, error) {
	installed, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json") // the pattern is well formed
	for _, path := range append(filepath.SplitList(os.Getenv("VK_ICD_FILENAMES")), installed...) {
		var manifest struct {
			ICD struct {
				Library string `json:"library_path"`
			}
		}
		text, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(text, &manifest) != nil {
			continue
		}
		library := manifest.ICD.Library
		if strings.HasPrefix(library, ".") {
			library = filepath.Join(filepath.Dir(path), library)
		}
		if strings.Contains(library, "lvp") || strings.Contains(library, "swiftshader") {
			return library, nil
		}
	}
	return "", errNoSoftwareDriver
}
