package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
)

func load(path string) (*types.Package, error) {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := output(exec.Command("go", "list", "-export", "-f", "{{.Export}}", path))
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(file))
	}).Import(path)
}

// listing gives each exported name a line that makes sense alone, as it will stand in a diff.
func listing(pkg *types.Package) string {
	l := lister{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			l.line("%s = %s", types.ObjectString(object, l.qualify), object.Val())
		case *types.TypeName:
			l.typeName(object)
		default:
			l.line("%s", types.ObjectString(object, l.qualify))
		}
	}
	return l.String()
}

type lister struct {
	strings.Builder
	pkg *types.Package
}

func (l *lister) line(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }
func (l *lister) spell(t types.Type) string       { return types.TypeString(t, l.qualify) }

func (l *lister) qualify(pkg *types.Package) string {
	if pkg == l.pkg {
		return ""
	}
	return pkg.Name()
}

func (l *lister) typeName(object *types.TypeName) {
	t := object.Type()
	if fields, ok := t.Underlying().(*types.Struct); ok && !object.IsAlias() {
		l.line("type %s struct", l.spell(t))
		l.fields(object.Name(), fields)
	} else {
		l.line("%s", types.ObjectString(object, l.qualify))
	}
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, receiver := selection.Obj(), object.Name()
		if ofValue.Lookup(method.Pkg(), method.Name()) == nil {
			receiver = "*" + receiver
		}
		if method.Exported() {
			l.line("\tfunc (%s) %s%s", receiver, method.Name(), strings.TrimPrefix(l.spell(method.Type()), "func"))
		}
	}
}

func (l *lister) fields(owner string, s *types.Struct) {
	for i := range s.NumFields() {
		field := s.Field(i)
		if field.Exported() {
			l.line("\t%s", strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", owner, field.Name(), l.spell(field.Type()), s.Tag(i))))
		} else if promoted, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			l.fields(owner, promoted)
		}
	}
}
