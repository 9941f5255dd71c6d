package gpu

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

// spirvTool pipes its input through one of SPIRV-Tools.
func spirvTool(t *testing.T, input []byte, tool string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		testenv.Missing(t, "install spirv-tools: %v", err)
	}
	var complaint bytes.Buffer
	cmd := exec.CommandContext(t.Context(), tool, append(args, "-")...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, &complaint)
	}
	return out
}

func assemble(t *testing.T, text string) []uint32 {
	return Slice[uint32](spirvTool(t, []byte(text), "spirv-as", "--target-env", "vulkan1.1", "-o", "-"))
}

// Values decide only which constant stands where, so a few variants of a shader speak for all.
func TestSpecialisedShadersAreValid(t *testing.T) {
	var paths []string
	for _, folder := range []string{"shaders", "cmd/viewer/internal/display"} {
		found, err := filepath.Glob(filepath.Join(testenv.Root(), folder, "*.spv"))
		if paths = append(paths, found...); err != nil || len(found) == 0 {
			t.Fatalf("no shaders in %s: %v", folder, err)
		}
	}
	const count = 32 // more than any shader has
	random := rand.New(rand.NewPCG(1, 2))
	variants := [][]uint32{nil, make([]uint32, count), slices.Repeat([]uint32{1}, count)}
	for range 3 {
		variant := make([]uint32, count)
		for i := range variant {
			variant[i] = random.Uint32N(4)
		}
		variants = append(variants, variant)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			module, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var code []uint32
			for _, constants := range variants {
				if code, err = specialise(Slice[uint32](module), constants, true); err != nil {
					t.Fatal(err)
				}
				spirvTool(t, Bytes(code), "spirv-val", "--target-env", "vulkan1.1")
			}
			if left := regexp.MustCompile(`OpSpecConstant.*|SpecId.*`).Find(spirvTool(t, Bytes(code), "spirv-dis")); left != nil {
				t.Errorf("%s is left", left)
			}
		})
	}
}

const specialisable = `
	OpDecorate %p SpecId 0
	OpDecorate %q SpecId 1
	OpDecorate %m SpecId 2
	OpDecorate %n SpecId 3
	%bool = OpTypeBool
	%uint = OpTypeInt 32 0
	%long = OpTypeInt 64 0
	%pair = OpTypeVector %uint 2
	%p = OpSpecConstantTrue %bool
	%q = OpSpecConstantFalse %bool
	%m = OpSpecConstant %uint 7
	%n = OpSpecConstant %uint 9
	%five = OpConstant %uint 5
	%fives = OpConstantComposite %pair %five %five
`

func TestConstantsFoldAsVulkanWouldFoldThem(t *testing.T) {
	// Vulkan takes any bool but 0 as true. The last constant is not given, and keeps its default.
	variants := [][]uint32{{0, 0, 5}, {0, 1, 9}, {1, 0, 1<<32 - 1}, {1, 2, 0}}
	for expression, want := range map[string][4]string{
		"%bool LogicalOr %p %q":    {"False", "True", "True", "True"},
		"%bool LogicalAnd %p %q":   {"False", "False", "False", "True"},
		"%bool LogicalNot %q":      {"True", "False", "True", "False"},
		"%bool IEqual %m %five":    {"True", "False", "False", "False"},
		"%bool INotEqual %m %n":    {"True", "False", "True", "True"},
		"%uint IAdd %m %n":         {" 14", " 18", " 8", " 9"},
		"%uint Select %q %m %five": {" 5", " 9", " 5", " 0"},
	} {
		module := assemble(t, fmt.Sprintf("%s %%result = OpSpecConstantOp %s", specialisable, expression))
		for i, constants := range variants {
			code, err := specialise(module, constants, false)
			if err != nil {
				t.Fatal(err)
			}
			text := strings.TrimSpace(string(spirvTool(t, Bytes(code), "spirv-dis")))
			if last := text[strings.LastIndex(text, "OpConstant"):]; !strings.HasSuffix(strings.TrimSuffix(last, " %bool"), want[i]) {
				t.Errorf("%s with %v is %s, want %s", expression, constants, last, want[i])
			}
		}
	}
}

func TestWhatCannotBeFoldedIsRefused(t *testing.T) {
	for _, instruction := range []string{"OpSpecConstantOp %uint IMul %m %n", "OpSpecConstantOp %pair IAdd %fives %fives", "OpSpecConstant %long 1"} {
		if _, err := specialise(assemble(t, specialisable+"%result = "+instruction), nil, false); err == nil {
			t.Errorf("%s was folded", instruction)
		}
	}
}
