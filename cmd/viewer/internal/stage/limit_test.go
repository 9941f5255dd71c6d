package stage

import (
	"errors"
	"strings"
	"testing"

	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func TestAMillionAreAllowedAndTooManyAreNeverMade(t *testing.T) {
	cast, err := Load(Source{})
	if err != nil {
		t.Fatal(err)
	}
	if err := checkCount(cast, 1_000_000); err != nil {
		t.Error(err)
	}
	_, err = Arrange(cast, MaxCount+1, func(*scene.Spawn) { t.Fatal("a character was made") })
	if !errors.Is(err, vk.ErrOutOfMemory) || !strings.Contains(err.Error(), "limit of 8000000") {
		t.Errorf("the error is %v", err)
	}
}
