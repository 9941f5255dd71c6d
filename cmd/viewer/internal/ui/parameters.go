//go:build !headless

package ui

func (a *app) parametersPanel() {}
