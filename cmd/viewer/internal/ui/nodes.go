//go:build !headless

package ui

type nodeEditor struct{}

func (a *app) nodeCanvas() {}

func (a *app) nodeInspector() {}
