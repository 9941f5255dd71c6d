package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestListingHoldsWhatUsersCanNameAndNoMore(t *testing.T) {
	const source = `package p
		const Limit, secret = 32, 1
		type Mode int
		const Loop Mode = 2
		type base struct{ Shared, own int }
		func (base) Promoted() {}
		type Thing struct { base; Name string "json"; hidden int }
		func (t *Thing) Set(to Mode) error { return nil }
		func (Thing) reset() {}
		func New() *Thing { return nil }
		var Err error`
	const want = `var Err error
const Limit untyped int = 32
const Loop Mode = 2
type Mode int
func New() *Thing
type Thing struct
	Thing.Shared int
	Thing.Name string json
	func (Thing) Promoted()
	func (*Thing) Set(to Mode) error
`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, listing(pkg)); diff != "" {
		t.Error(diff)
	}
}
