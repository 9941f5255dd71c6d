package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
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
	// An empty first element makes an absolute path, and a colon in it a scheme or a drive.
	if first, _, _ := strings.Cut(name, "/"); first == "" || strings.Contains(first, ":") {
		return nil, errors.New("URLs and absolute paths are not followed: put the file beside the model and name it by a relative path")
	}
	if r.Files == nil {
		return nil, errors.New("it lies outside the model, and no folder was given to look in")
	}
	name = path.Join(r.Dir, name)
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
