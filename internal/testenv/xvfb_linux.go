package testenv

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Xvfb starts an X server of the test's own, of a size such as "640x480", and makes it the display.
// It returns a file that ends with the screen's rows, at four bytes a pixel: blue, green, red and a spare.
func Xvfb(t *testing.T, size string) (screen string) {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			Missing(t, "%v", err)
		}
	}
	folder := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", folder, "-nocursor", "-noreset", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	return filepath.Join(folder, "Xvfb_screen0")
}
