package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestWhatWouldNotFitInMemoryIsRefused(t *testing.T) {
	var parameters []string
	for i := range 1000 {
		parameters = append(parameters, fmt.Sprintf(`"p%d": {"name": "p%[1]d", "type": "FLOAT", "value": 0}`, i))
	}
	inFolder(t, map[string]string{"wide.json": `{"parameters": {` + strings.Join(parameters, ",") + `},
		"layers": [{"name": "Base", "states": [{"name": "START"}, {"name": "Idle"}], "transitions": [{"from": "START", "to": "Idle"}]}]}`})
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ ulimit, args, want string }{
		{"-v 4000000", "render -o a.png --count 8000000", "a crowd of 8000000 needs"},
		{"-d 1000000", "render -o a.png --count 8000000", "a crowd of 8000000 needs"},
		{"-d 1000000", "render -o a.png --count 200000 --graph wide.json", "a crowd of 200000 needs"},
		{"-d 1000000", "render -o a.png --size 16384x16384", "a picture of 16384x16384 needs"},
		{"-d 1000000", "render -o a.gif --duration 16", "a GIF of 400 frames"},
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit "+c.ulimit+` && exec "$0" `+c.args, self)
		cmd.Env = append(os.Environ(), asViewer+"=1")
		out, _ := cmd.CombinedOutput() // the status is checked below
		said := string(out)
		if status := cmd.ProcessState.ExitCode(); status != exitFailure || strings.Count(said, "\n") != 1 ||
			!strings.Contains(said, c.want) || !strings.Contains(said, "the limit here is") {
			t.Errorf("under ulimit %s, viewer %s exits with %d and says:\n%.500s", c.ulimit, c.args, status, said)
		}
	}
}
