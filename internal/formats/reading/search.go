package reading

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// FindImage returns an image that a model names by one or more paths, which may only have held on its
// author's machine. It tries the relative paths as they are. Then it looks for the base name, in any
// case, in the folders where textures are usually put. A PNG, JPEG or WebP file of the same name stands in
// for one of another format. Every file is read by the rules of [Load.ReadNamed].
func (l *Load) FindImage(paths []string) ([]byte, error) {
	if l.options.Files == nil {
		return nil, errNoFolder
	}
	var candidates, guesses []string
	for _, name := range paths {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if !isAbsolute(name) {
			candidates = append(candidates, name)
		}
		folder, base := path.Split(name)
		stem := strings.TrimSuffix(base, path.Ext(base))
		for _, dir := range l.imageFolders(path.Base(folder)) {
			candidates = l.appendEntry(candidates, dir, base)
			for _, extension := range imageExtensions() {
				guesses = l.appendEntry(guesses, dir, stem+extension)
			}
		}
		if !isAbsolute(base) {
			candidates = append(candidates, base) // for files that cannot be listed
		}
	}
	if slices.ContainsFunc(paths, hasImageExtension) {
		candidates = append(candidates, guesses...)
	} else {
		candidates = append(guesses, candidates...)
	}
	var refusal error
	for _, name := range candidates {
		data, err := l.ReadNamed(name)
		if err == nil {
			return data, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			refusal = err
		}
	}
	return nil, cmp.Or(refusal, errors.New("it was not found: put it beside the model, or in a folder there called textures"))
}

func imageExtensions() []string { return []string{".png", ".jpg", ".jpeg", ".webp"} }

func hasImageExtension(name string) bool {
	return slices.Contains(imageExtensions(), strings.ToLower(path.Ext(name)))
}

// imageFolders lists where to look, given the name of the folder that the author had the image in.
func (l *Load) imageFolders(authors string) []string {
	file := l.options.File
	folders := l.appendEntry(nil, ".", strings.TrimSuffix(file, path.Ext(file))+".fbm")
	folders = append(l.appendEntry(folders, ".", authors), ".")
	return l.appendEntry(l.appendEntry(folders, ".", "textures"), "..", "textures")
}

// appendEntry appends the path of what a folder holds under a name in any case, if anything.
func (l *Load) appendEntry(list []string, dir, name string) []string {
	entries, known := l.listings[dir]
	if !known {
		entries = l.listFolder(dir)
		l.listings[dir] = entries
	}
	for _, spelling := range [...]string{name, strings.ToLower(name)} {
		if found, ok := entries[spelling]; ok {
			return append(list, path.Join(dir, found))
		}
	}
	return list
}

// listFolder returns a folder's names, by themselves and in lower case. One that cannot be listed has none.
func (l *Load) listFolder(dir string) map[string]string {
	dir, err := followLinks(l.options.Files, l.options.Dir, dir)
	if err != nil {
		return nil
	}
	if info, err := fs.Stat(l.options.Files, dir); err != nil || !info.IsDir() { // opening a pipe would block
		return nil
	}
	entries, _ := fs.ReadDir(l.options.Files, dir)
	names := map[string]string{}
	for _, entry := range entries {
		names[strings.ToLower(entry.Name())] = entry.Name()
	}
	for _, entry := range entries {
		names[entry.Name()] = entry.Name()
	}
	return names
}
