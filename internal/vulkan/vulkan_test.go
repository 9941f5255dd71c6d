package vulkan

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/throng/throng/internal/testenv"
)

// The binding is built without Vulkan's header, so here the C compiler holds it to that header.
func TestStructsMatchTheHeader(t *testing.T) {
	compile := func(source string) ([]byte, error) {
		cc := exec.CommandContext(t.Context(), "cc", "-fsyntax-only", "-DVK_ENABLE_BETA_EXTENSIONS", "-x", "c", "-")
		cc.Stdin = strings.NewReader("#include <stddef.h>\n#include <vulkan/vulkan.h>\n" + source)
		return cc.CombinedOutput()
	}
	if _, err := compile(""); err != nil {
		testenv.Missing(t, "no Vulkan header (install libvulkan-dev): %v", err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "types_gen.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: importer.Default()}).Check("vulkan", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	sizes := types.SizesFor("gc", runtime.GOARCH)
	var asserts []string
	for _, name := range pkg.Scope().Names() {
		s, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Struct)
		if !ok {
			continue
		}
		asserts = append(asserts, fmt.Sprintf(`_Static_assert(sizeof(Vk%s) == %d, "");`, name, sizes.Sizeof(s)))
		var fields []*types.Var
		for f := range s.Fields() {
			fields = append(fields, f)
		}
		for i, offset := range sizes.Offsetsof(fields) {
			member := strings.ToLower(fields[i].Name()[:1]) + fields[i].Name()[1:]
			asserts = append(asserts, fmt.Sprintf(`_Static_assert(offsetof(Vk%s, %s) == %d, "");`, name, member, offset))
		}
	}
	if out, err := compile(strings.Join(asserts, "\n")); err != nil || len(asserts) == 0 {
		t.Errorf("of %d assertions: %v\n%s", len(asserts), err, out)
	}
}

func TestMissingLoader(t *testing.T) {
	if _, err := load("install it", "no-such-loader"); !errors.Is(err, ErrNoDriver) || !strings.Contains(err.Error(), "install it") {
		t.Errorf("got %v", err)
	}
}

func TestResultsHaveNamesAndKinds(t *testing.T) {
	table := Table{Fault: func(string) Result { return ErrorLostDevice }}
	_, err := table.call("vkQueueSubmit", unsafe.Pointer(&table), nil)
	if !errors.Is(err, ErrDeviceLost) || errors.Is(err, ErrOutOfMemory) || err.Error() != "vkQueueSubmit: VK_ERROR_DEVICE_LOST" {
		t.Errorf("got %v", err)
	}
}

func TestArenaKeepsEarlierValuesAsItGrows(t *testing.T) {
	var a Arena
	defer a.Free()
	var placed []*MemoryBarrier
	for i := range uint32(2000) {
		placed = append(placed, Put(&a, MemoryBarrier{SrcAccessMask: i}))
	}
	for i, p := range placed {
		if p.SrcAccessMask != uint32(i) || p.SType == 0 {
			t.Fatalf("value %d is %+v", i, *p)
		}
	}
	if a.Reset(); len(a.chunks) != 1 || Put[uint32](&a) != nil {
		t.Errorf("%d chunks after a reset", len(a.chunks))
	}
}
