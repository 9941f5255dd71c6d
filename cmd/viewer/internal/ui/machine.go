//go:build !headless

package ui

import "github.com/throng/throng/graph"

type machineEditor struct {
	canvas canvas
}

func (a *app) editorPanel() {
	if a.openState != "" {
		a.nodeCanvas()
		return
	}
	c := &a.machine.canvas
	c.begin("machine")
	c.fit(graph.Position{}, graph.Position{X: 100, Y: 100})
	c.write(c.screen(graph.Position{}), 0.5, 15, ink(textColour, 1), "States")
	c.end()
}

func (a *app) inspectorPanel() {
	if a.openState != "" {
		a.nodeInspector()
	}
	a.clipField(row("Clip"), "Walk")
	numberField(row("Speed"), 1, 0.01, 0, 0)
	nameField(row("Name"), "é 100%s")
}
