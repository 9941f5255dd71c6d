package graph_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestGuidesQuoteTheExamples(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		noError(t, err)
		return string(text)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	paths, err := filepath.Glob("example_*_test.go")
	noError(t, err)
	var examples strings.Builder
	for _, path := range paths {
		examples.WriteString(words(read(path)))
	}
	block := regexp.MustCompile("(?s)```go(.*?)```")
	for _, page := range []string{"state-graphs", "layers", "blend-spaces", "code-driven", "events", "root-motion", "saved-state"} {
		snippets := block.FindAllStringSubmatch(read("../docs/"+page+".md"), -1)
		if len(snippets) == 0 {
			t.Errorf("%s has no example", page)
		}
		for _, snippet := range snippets {
			if !strings.Contains(examples.String(), words(snippet[1])) {
				t.Errorf("%s has code that is in no example:%s", page, snippet[1])
			}
		}
	}
}
