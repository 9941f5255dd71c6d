package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// anyPackage gives each import path a package with one type, T.
type anyPackage struct{}

func (anyPackage) Import(path string) (*types.Package, error) {
	pkg := types.NewPackage(path, "other")
	pkg.Scope().Insert(types.NewNamed(types.NewTypeName(token.NoPos, pkg, "T", nil), types.Typ[types.Int], nil).Obj())
	pkg.MarkComplete()
	return pkg, nil
}

func declared(t *testing.T, source string) (string, error) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: anyPackage{}}).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	text, err := declare(pkg)
	return string(text), err
}

func TestDeclarationsHoldWhatUsersCanRelyOnAndNoMore(t *testing.T) {
	const source = `package p
		import ("m/other"; inner "m/internal/other")
		const Limit, Third, Huge, secret = 32, 1.0 / 3, 1e9, 1
		const Loop Mode = 2
		var Err error
		func New(names ...string) (thing *Thing, err error) { return }
		func First[T ~int](list []T) T { return list[0] }
		type Mode int
		type Alias = other.T
		type ID struct{ slot inner.T }
		func (ID) Slot() int { return 0 }
		type List struct{ items []int }
		type base struct{ Shared, own int }
		func (base) Promoted() {}
		type Thing struct { *base; ID; Name string "json:\"name\"" }
		func (t *Thing) Set(to Mode) {}
		func (Thing) reset() {}`
	want := header + strings.ReplaceAll(`package p

import "m/other"

const Huge = 1000000000.0
const Limit = 32
const Loop Mode = 2
const Third = 1.0 / 3

var Err error

func First[T ~int]([]T) T { panic(0) }
func New(...string) (*Thing, error)

type Alias = other.T

type ID struct{}

func (ID) Slot() int

type List struct {
	_ func() // not comparable
}

type Mode int

type Thing struct {
	Shared int
	ID
	Name string 'json:"name"'
	_    func() // not comparable
}

func (Thing) Promoted()
func (*Thing) Set(Mode)
`, "'", "`")
	// The second round shows that the declarations are Go, and mean what the package does.
	for _, text := range []string{source, want} {
		got, err := declared(t, text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestAnInternalTypeInTheAPIIsRefused(t *testing.T) {
	_, err := declared(t, `package p; import "m/internal/other"; func Leak() []other.T`)
	if err == nil || !strings.Contains(err.Error(), "m/internal/other") {
		t.Errorf("got %v", err)
	}
}
