package scenario

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// A Recording is some scenarios with their saved states, and what each plays after it.
type Recording struct {
	Scenarios []Scenario
	Plays     []Play
}

// A Play is the frames of a scenario before and after its state was saved.
type Play struct{ Before, After []Frame }

// What users have stored is kept apart from what it plays, since only the second may ever be corrected.
const scenariosFile, playsFile = "scenarios.json.gz", "plays.json.gz"

// Read reads a recording from a folder.
func Read(folder string) (r Recording, err error) {
	err = errors.Join(readJSON(filepath.Join(folder, scenariosFile), &r.Scenarios), readJSON(filepath.Join(folder, playsFile), &r.Plays))
	return r, err
}

// Write writes a recording into a new folder, so that it can never replace a fixture.
func (r *Recording) Write(folder string) error {
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	return errors.Join(writeJSON(filepath.Join(folder, scenariosFile), r.Scenarios), writeJSON(filepath.Join(folder, playsFile), r.Plays))
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return json.NewDecoder(text).Decode(into)
}

func writeJSON(path string, value any) error {
	var data bytes.Buffer
	text := gzip.NewWriter(&data)
	if err := errors.Join(json.NewEncoder(text).Encode(value), text.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}
