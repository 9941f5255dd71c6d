package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// fetch returns the bytes of a data URI, or of a file named relative to the model.
func (r *reader) fetch(uri string) ([]byte, error) {
	if scheme, rest, ok := strings.Cut(uri, ":"); ok && strings.EqualFold(scheme, "data") {
		return decodeDataURI(rest)
	}
	data, err := r.fetchFile(uri)
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", uri, err)
	}
	return data, nil
}

func decodeDataURI(rest string) ([]byte, error) {
	mediaType, payload, ok := strings.Cut(rest, ",")
	if !ok {
		return nil, errors.New("the data URI has no comma")
	}
	payload = unescape(payload)
	if !strings.HasSuffix(strings.ToLower(mediaType), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged: %w", err)
	}
	return data, nil
}

// unescape undoes percent-encoding. Text that cannot be such, like "100%.png", is meant as it stands.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (r *reader) fetchFile(uri string) ([]byte, error) {
	name := path.Clean(strings.ReplaceAll(unescape(uri), `\`, "/")) // Windows exporters write backslashes
	if isAbsolute(name) {
		return nil, errAbsolute
	}
	if r.Files == nil {
		return nil, errors.New("it lies outside the model, and no folder was given to look in")
	}
	name, err := followLinks(r.Files, r.Dir, name)
	if err != nil {
		return nil, err
	}
	return once(r, "file", name, func() ([]byte, error) {
		data, err := ReadFile(r.Files, name)
		switch {
		case err != nil && strings.HasPrefix(name, "../") && errors.Is(err, fs.ErrInvalid):
			return nil, errors.New("it lies outside the files that were given")
		case isLFSPointer(data):
			return nil, errLFSPointer
		}
		r.bytesRead += int64(len(data))
		return data, err
	})
}

var errAbsolute = errors.New("URLs and absolute paths are not followed: put the file beside the model and name it by a relative path")

// isAbsolute looks for an empty first element, or for the colon of a scheme or a drive in it.
func isAbsolute(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return first == "" || strings.Contains(first, ":")
}

// followLinks resolves the symbolic links in a name itself, so that none can stand in for an absolute path.
func followLinks(files fs.FS, dir, name string) (string, error) {
	const maxLinks, maxName = 40, 4096
	if len(name) > maxName {
		return "", errors.New("the name is too long")
	}
	for links := 0; name != ""; {
		first, rest, _ := strings.Cut(name, "/")
		next := path.Join(dir, first)
		info, err := fs.Lstat(files, next)
		if err != nil {
			return path.Join(next, rest), nil //nolint:nilerr // reading it names the fault
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			dir, name = next, rest
			continue
		}
		target, err := fs.ReadLink(files, next)
		target = filepath.ToSlash(target)
		switch links++; {
		case err != nil:
			return "", withoutPath(err)
		case isAbsolute(target):
			return "", fmt.Errorf("it is a symbolic link to %.200q: %w", target, errAbsolute)
		case links > maxLinks:
			return "", errors.New("its symbolic links form a loop")
		}
		name = target + "/" + rest
	}
	return dir, nil
}

// ReadFile reads a regular file of at most MaxFileSize bytes. Its errors leave the name to the caller.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	// Look before opening: a pipe or a device could block, or never end.
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		return nil, errors.New("it is larger than the limit of 2 GiB")
	case info.Size() == 0: // files that the kernel makes up say so, and some of those block too
		return nil, errors.New("the file is empty")
	}
	data, err := fs.ReadFile(files, name)
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
