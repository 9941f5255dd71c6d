package studio

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Entry is a line of a file browser.
type Entry struct {
	Name   string
	Folder bool
}

// List returns a folder's folders, and then its files that have one of the extensions. Hidden ones are left out.
func List(folder string, extensions []string) ([]Entry, error) {
	found, err := os.ReadDir(folder)
	var folders, files []Entry
	for _, entry := range found {
		name := entry.Name()
		switch info, err := os.Stat(filepath.Join(folder, name)); {
		case err != nil || name[0] == '.':
		case info.IsDir():
			folders = append(folders, Entry{name, true})
		case slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, Entry{Name: name})
		}
	}
	byName := func(a, b Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), err
}

// Resolve returns the path that the user means by what they typed or pasted in a folder.
func Resolve(folder, typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}
