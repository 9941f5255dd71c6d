package reading

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/suggest"
)

// TypedPath tidies a relative path that a person has written in a graph file. The result has slashes,
// and may begin with "..". Errors leave the path to the caller.
func TypedPath(typed string) (string, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(typed), `\`, "/"))
	switch {
	case typed == "":
		return "", errors.New(`it has no "file"`)
	case strings.ContainsFunc(typed, unicode.IsControl):
		return "", errors.New(`it has a control character, which JSON makes of a backslash before b, f, n, r or t: write / between folders`)
	case isAbsolute(name), strings.HasPrefix(name, "~/"):
		return "", errors.New("URLs and absolute paths are not followed: give the path from the graph file's folder")
	}
	return name, nil
}

// ExplainMissing adds to an error that a file does not exist, if a file or folder on its way has nearly the name.
// That is often a matter of letter case, in a path that worked on Windows.
func ExplainMissing(err error, files fs.FS, name string) error {
	for ; errors.Is(err, fs.ErrNotExist) && name != path.Dir(name); name = path.Dir(name) {
		entries, unread := fs.ReadDir(files, path.Dir(name))
		if unread != nil {
			continue
		}
		var names []string
		for _, entry := range entries {
			if entry.Name() == path.Base(name) {
				return err
			}
			names = append(names, entry.Name())
		}
		return fmt.Errorf("%w%s", err, suggest.Hint(path.Base(name), names))
	}
	return err
}
