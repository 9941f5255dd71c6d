package editor

import (
	"path/filepath"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/formats/reading"
)

// relocated returns a graph whose paths lead from one graph file's folder where they did from another's.
// If nothing has to change, it is def itself.
func relocated(def *graph.Definition, from, to string) *graph.Definition {
	if def.Model == nil && len(def.ClipFiles) == 0 {
		return def
	}
	if from, to = folderOf(from), folderOf(to); from == to {
		return def
	}
	move := func(typed *string) {
		file, err := reading.TypedPath(*typed)
		if err != nil {
			return // it led nowhere before
		}
		// No relative path leads to another drive. The whole one at least says where the file is.
		file = filepath.Join(from, file)
		if relative, err := filepath.Rel(to, file); err == nil {
			file = relative
		}
		*typed = filepath.ToSlash(file)
	}
	def = def.Clone()
	if def.Model != nil {
		move(&def.Model.File)
	}
	for i := range def.ClipFiles {
		move(&def.ClipFiles[i].File)
	}
	return def
}

// folderOf resolves symbolic links, since ".." leads out of the folder that a file is really in.
func folderOf(path string) string {
	folder, _ := filepath.Abs(filepath.Dir(path))
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return target
	}
	return folder
}
