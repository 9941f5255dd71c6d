package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/vk"
)

func TestTheWindowKeepsItsPipelines(t *testing.T) {
	gputest.Open(t)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	accepted := func() bool {
		var log bytes.Buffer
		device, err := vk.Open(vk.Options{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
		if err != nil {
			t.Fatal(err)
		}
		keepPipelines(device)()
		if err := device.Close(); err != nil {
			t.Error(err)
		}
		return strings.Contains(log.String(), "accepted=true")
	}
	if first, second := accepted(), accepted(); first || !second {
		t.Errorf("the first two runs found a cache: %v, %v", first, second)
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(filepath.Join(folder, "throng", "pipelines.bin"), 40); err != nil {
		t.Fatal(err)
	}
	if first, second := accepted(), accepted(); first || !second {
		t.Errorf("after the file was cut, two runs found a cache: %v, %v", first, second)
	}
}
