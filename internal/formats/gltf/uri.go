package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// fetch returns the bytes of a data URI, or of a file named relative to the model.
func (r *reader) fetch(uri string) ([]byte, error) {
	if scheme, rest, ok := strings.Cut(uri, ":"); ok && strings.EqualFold(scheme, "data") {
		return decodeDataURI(rest)
	}
	data, err := r.ReadNamed(unescape(uri))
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
