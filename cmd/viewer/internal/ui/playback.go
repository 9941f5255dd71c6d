//go:build !headless

package ui

type playbackState struct{ dragged string }

func (a *app) clipsPanel()    {}
func (a *app) timelinePanel() {}
func (a *app) blendPanel()    {}
func (a *app) morphsPanel()   {}
func (a *app) afterUpdate()   {}
