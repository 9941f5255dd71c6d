package soak_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

// listLibrary applies a go list template to the public packages and all that they import.
func listLibrary(t *testing.T, template string) []string {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-tags=draco", "-f", template, "./assets", "./graph", "./scene", "./vk", "./compute", "./render")
	list.Dir = testenv.Root()
	out, err := list.Output()
	check(t, err)
	if len(out) == 0 {
		t.Fatal("go list found nothing")
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestLibraryImportsNoWindowOrInterface(t *testing.T) {
	for _, path := range listLibrary(t, "{{.ImportPath}}") {
		if strings.Contains(path, "glfw") || strings.Contains(path, "imgui") || strings.Contains(path, "throng/cmd/") {
			t.Errorf("the library imports %s", path)
		}
	}
}

func TestLibraryPrintsNothing(t *testing.T) {
	prints := regexp.MustCompile(`^(print(ln)?\(|fmt\.Print|os\.Std(out|err)$|log\.(Print|Fatal|Panic|Default)|slog\.(Default|Debug|Info|Warn|Error|Log|LogAttrs)(Context)?$)`)
	files := token.NewFileSet()
	for _, path := range listLibrary(t, `{{if and .Module .Module.Main}}{{range .GoFiles}}{{println (print $.Dir "/" .)}}{{end}}{{range .CgoFiles}}{{println (print $.Dir "/" .)}}{{end}}{{end}}`) {
		ast.Inspect(must(parser.ParseFile(files, path, nil, parser.SkipObjectResolution)), func(node ast.Node) bool {
			switch node.(type) {
			case *ast.CallExpr, *ast.SelectorExpr:
				if code := types.ExprString(node.(ast.Expr)); prints.MatchString(code) {
					t.Errorf("%v prints: %s", files.Position(node.Pos()), code)
					return false
				}
			}
			return true
		})
	}
}
