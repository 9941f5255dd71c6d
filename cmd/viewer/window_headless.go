//go:build headless

package main

import (
	"errors"

	"github.com/throng/throng/cmd/viewer/internal/stage"
)

func (cmd *windowCmd) Run(c *console) error {
	if _, err := stage.Load(cmd.dressed(cmd.playing(c, cmd.modelFlags))); err != nil {
		return err
	}
	return errors.New("this headless build has no window: `make build`, or `go build` without the headless tag, " +
		"makes one that has; `viewer render -o picture.png` works here")
}
