package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// declaration is a struct member or a parameter.
type declaration struct {
	API    string `xml:"api,attr"`
	Values string `xml:"values,attr"` // an sType's constant
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Length string `xml:"enum"`
	Text   string `xml:",chardata"` // const, stars and brackets
}

type typeEntry struct {
	Category string        `xml:"category,attr"`
	NameAttr string        `xml:"name,attr"`
	Name     string        `xml:"name"`
	Base     string        `xml:"type"`
	Members  []declaration `xml:"member"`
}

type command struct {
	API       string        `xml:"api,attr"`
	Name      string        `xml:"name,attr"`  // only of an alias
	Alias     string        `xml:"alias,attr"` // the command that an extension's was promoted to
	Successes string        `xml:"successcodes,attr"`
	Proto     declaration   `xml:"proto"`
	Params    []declaration `xml:"param"`
}

type enum struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Sign      string `xml:"dir,attr"`
}

// registry holds the parts of vk.xml that the binding needs, by their C names.
type registry struct {
	types     map[string]typeEntry
	commands  map[string]command
	constants map[string]string // as Go expressions
}

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (install libvulkan-dev)", err)
	}
	var file struct {
		Types      []typeEntry `xml:"types>type"`
		Commands   []command   `xml:"commands>command"`
		Enums      []enum      `xml:"enums>enum"`
		Promoted   []enum      `xml:"feature>require>enum"`
		Extensions []struct {
			Number int    `xml:"number,attr"`
			Enums  []enum `xml:"require>enum"`
		} `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r := &registry{map[string]typeEntry{}, map[string]command{}, map[string]string{}}
	otherAPI := func(d declaration) bool { return d.API == "vulkansc" }
	for _, t := range file.Types {
		t.Members = slices.DeleteFunc(t.Members, otherAPI)
		r.types[cmp.Or(t.NameAttr, t.Name)] = t
	}
	for _, c := range file.Commands {
		if c.Proto.Name != "" && c.API != "vulkansc" {
			c.Params = slices.DeleteFunc(c.Params, otherAPI)
			r.commands[c.Proto.Name] = c
		}
	}
	for _, alias := range file.Commands {
		if c, found := r.commands[alias.Alias]; found {
			c.Proto.Name = alias.Name
			r.commands[alias.Name] = c
		}
	}
	r.addConstants(slices.Concat(file.Enums, file.Promoted), 0)
	for _, e := range file.Extensions {
		r.addConstants(e.Enums, e.Number)
	}
	return r, nil
}

func (r *registry) addConstants(enums []enum, extension int) {
	allOnes := strings.NewReplacer("(~0U)", "1<<32 - 1", "(~0ULL)", "1<<64 - 1")
	for _, e := range enums {
		switch {
		case e.Name == "VK_SUCCESS", e.Name == "VK_INCOMPLETE", strings.HasPrefix(e.Name, "VK_ERROR_"):
			// Results are typed, and written out in result.go.
		case e.Bit != nil:
			r.constants[e.Name] = fmt.Sprintf("1 << %d", *e.Bit)
		case e.Offset != nil:
			r.constants[e.Name] = e.Sign + strconv.Itoa(1_000_000_000+(cmp.Or(e.Extension, extension)-1)*1000+*e.Offset)
		case e.Value != "":
			r.constants[e.Name] = allOnes.Replace(e.Value)
		}
	}
}

// scalar returns the C fixed-width type and the Go type that stand for a type passed by value.
func (r *registry) scalar(name string) (cType, goType string) {
	switch t := r.types[name]; {
	case name == "float":
		return name, "float32"
	case name == "char":
		return name, "byte"
	case name == "size_t", t.Base == "VK_DEFINE_HANDLE":
		return "uintptr_t", "uintptr"
	case t.Category == "handle":
		return "uint64_t", "uint64"
	case t.Category == "enum":
		return "uint32_t", "uint32"
	case t.Category == "bitmask", t.Category == "basetype":
		return r.scalar(t.Base)
	}
	return name, strings.TrimSuffix(name, "_t")
}

func (r *registry) goType(d declaration) string {
	stars := strings.Count(d.Text, "*")
	_, element := r.scalar(d.Type)
	switch category := r.types[d.Type].Category; {
	case d.Type == "void":
		element, stars = "unsafe.Pointer", stars-1
	case category == "funcpointer":
		element = "unsafe.Pointer"
	case d.Type == "VkClearValue": // the one union in use
		element = "[4]float32"
	case category == "struct":
		element = d.Type[len("Vk"):]
	}
	if d.Length != "" {
		return "[" + r.constants[d.Length] + "]" + element
	}
	if i := strings.Index(d.Text, "["); i >= 0 {
		return strings.TrimSpace(d.Text[i:]) + element
	}
	return strings.Repeat("*", stars) + element
}

// constantName turns VK_SHADER_STAGE_VERTEX_BIT into ShaderStageVertexBit.
func constantName(cName string) string {
	var name strings.Builder
	for word := range strings.SplitSeq(strings.TrimPrefix(cName, "VK_"), "_") {
		if word == "KHR" || word == "EXT" || strings.ContainsAny(word[:min(2, len(word))], "0123456789") {
			name.WriteString(word)
		} else {
			name.WriteString(exported(strings.ToLower(word)))
		}
	}
	return name.String()
}

func exported(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
