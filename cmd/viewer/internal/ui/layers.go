//go:build !headless

package ui

func (a *app) layerTools() {}

func (a *app) layerInspector() {}
