//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// A nodeCurve is the cubic Bézier of a connection.
type nodeCurve [4]graph.Position

func nodeCurveOf(from, to graph.Position) nodeCurve {
	bend := max(math.Abs(to.X-from.X)/2, 40)
	return nodeCurve{from, {X: from.X + bend, Y: from.Y}, {X: to.X - bend, Y: to.Y}, to}
}

func (k nodeCurve) at(t float64) (p graph.Position) {
	for i, weight := range [4]float64{(1 - t) * (1 - t) * (1 - t), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t} {
		p.X, p.Y = p.X+weight*k[i].X, p.Y+weight*k[i].Y
	}
	return p
}

func (k nodeCurve) passes(p graph.Position) bool {
	const steps, reach = 96, 7
	for i := range steps {
		if on := k.at(float64(i) / steps); math.Hypot(on.X-p.X, on.Y-p.Y) < reach {
			return true
		}
	}
	return false
}

func (k nodeCurve) draw(c *canvas, colour uint32, width float64) {
	c.draw.AddBezierCubic(c.screen(k[0]), c.screen(k[1]), c.screen(k[2]), c.screen(k[3]), colour, max(c.length(width), 1))
}

// nodeFaults sorts the open state's faults or warnings by node. The state's own go under -1.
func (a *app) nodeFaults(all []graph.Fault) map[int][]string {
	found := map[int][]string{}
	for _, f := range all {
		if v := a.nodes.view; f.Layer == a.layer && f.State == v.Index {
			found[v.NodeOf(f)] = append(found[v.NodeOf(f)], f.Message)
		}
	}
	return found
}

func (a *app) nodeDrawAll(over nodeSpot, dropping bool) {
	e, c, s := &a.nodes, &a.nodes.canvas, a.nodes.view.State
	for i := range s.Nodes {
		e.drawWires(&s.Nodes[i], over)
	}
	faults, warnings := a.nodeFaults(a.studio.Faults), a.nodeFaults(a.studio.Warnings)
	wiring := e.pressed.part == nodeOutput || e.pressed.part == nodeInputPin
	for i := range s.Nodes {
		n := &s.Nodes[i]
		e.drawNode(n, over)
		switch under := over.node == n.Name && over.part != nodeWire; {
		case under && (dropping || wiring):
			e.outline(n, textColour)
		case e.selected.node == n.Name && e.selected.part != nodeWire:
			e.outline(n, accentColour)
		case len(faults[i]) > 0:
			e.outline(n, faultColour)
		}
		e.drawPins(n, over)
		e.drawBadge(n, faults[i], warnings[i], over.node == n.Name && over.part == nodeBody && !c.held)
	}
	if n := s.Node(e.pressed.node); n != nil && e.pressed.part == nodeOutput {
		nodeCurveOf(nodeOutputAt(n), c.pointer()).draw(c, ink(accentColour, 1), 2)
	} else if n != nil && e.pressed.part == nodeInputPin {
		nodeCurveOf(c.pointer(), nodeInputAt(n, e.pressed.input)).draw(c, ink(accentColour, 1), 2)
	}
	e.drawAdvice(faults[-1])
}

// drawAdvice writes along the bottom what went wrong, or else what to try next.
func (e *nodeEditor) drawAdvice(faults []string) {
	const refusalSeconds = 6
	c, line, colour := &e.canvas, "Drop clips on a tree to add inputs. Drag from a dot to connect. Right-click for more.", uint32(faintColour)
	switch {
	case e.refusal != "" && imgui.Time()-e.refusedAt < refusalSeconds:
		line, colour = e.refusal, faultColour
	case len(faults) > 0:
		line, colour = faults[0], faultColour
	case len(e.view.State.Nodes) == 1:
		line = "To blend this clip with others, right-click and add a tree."
	}
	c.draw.AddRectFilled(vec(c.from.X, c.to.Y-em(1.6)), c.to, ink(canvasColour, 0.85))
	c.draw.AddTextVec2(vec(c.from.X+em(0.5), c.to.Y-em(1.3)), ink(colour, 1), label(line))
}

func (e *nodeEditor) drawWires(n *graph.Node, over nodeSpot) {
	c := &e.canvas
	if from := e.view.State.Node(n.Ref); from != nil {
		nodeCurveOf(nodeOutputAt(from), graph.Position{X: n.Position.X, Y: nodeOutputAt(n).Y}).draw(c, ink(lineColour, 1), 2)
	}
	for i, input := range n.Children {
		from := e.view.State.Node(input.Ref)
		if from == nil {
			continue
		}
		curve := nodeCurveOf(nodeOutputAt(from), nodeInputAt(n, i))
		if e.selected.node == n.Name && e.selected.part >= nodeInputPin && e.selected.input == i {
			curve.draw(c, ink(accentColour, 1), 8)
		} else if over == (nodeSpot{n.Name, nodeWire, i}) {
			curve.draw(c, ink(textColour, 0.3), 8)
		}
		curve.draw(c, ink(lineColour, 1), 1.5)
		if shares := e.shares[n.Name]; i < len(shares) && shares[i] >= 0.005 {
			curve.draw(c, ink(activeColour, 0.5+float32(shares[i])/2), 1.5+3*shares[i])
			middle, half := c.screen(curve.at(0.35)), vec(c.length(21), c.length(9))
			c.draw.AddRectFilledV(middle.Sub(half), middle.Add(half), ink(0x5c4118, 1), half.Y, 0)
			c.write(middle, 0.5, 13, ink(textColour, 1), fmt.Sprintf("%.0f%%", 100*shares[i]))
		}
	}
}

func (e *nodeEditor) corners(n *graph.Node) (from, to imgui.Vec2) {
	from = e.canvas.screen(*n.Position)
	return from, from.Add(vec(e.canvas.length(editor.NodeWidth), e.canvas.length(editor.NodeHeight(n))))
}

func (e *nodeEditor) outline(n *graph.Node, colour uint32) {
	from, to := e.corners(n)
	e.canvas.draw.AddRectV(from, to, ink(colour, 1), e.canvas.length(6), 0, max(e.canvas.length(2), 1))
}

func (e *nodeEditor) drawNode(n *graph.Node, over nodeSpot) {
	c := &e.canvas
	from, to := e.corners(n)
	head, about := ink(nodeColour, 1), nodeSummary(n)
	if n.Name == e.view.State.Root {
		head, about = ink(0x2f7547, 1), "Root · "+about // entryColour, dark enough to write on
	}
	c.draw.AddRectFilledV(from, to, ink(0x2a2f39, 1), c.length(6), 0)
	c.draw.AddRectFilledV(from, vec(to.X, from.Y+c.length(editor.NodeHead)), head, c.length(6), 0)
	c.draw.PushClipRectV(from, to.Sub(vec(c.length(6), 0)), true)
	defer c.draw.PopClipRect()
	c.write(from.Add(vec(c.length(10), c.length(13))), 0, 15, ink(textColour, 1), n.Name)
	c.write(from.Add(vec(c.length(10), c.length(30))), 0, 12, ink(textColour, 0.7), about)
	if !editor.TakesInputs(n) {
		return
	}
	for i := range n.Children {
		at, summary := c.screen(nodeInputAt(n, i)), nodeInputSummary(n, i)
		c.draw.PushClipRectV(from, to.Sub(vec(c.length(16+6.5*float64(len(summary))), 0)), true)
		c.write(at.Add(vec(c.length(12), 0)), 0, 13, ink(textColour, 1), nodeInputName(n.Children[i]))
		c.draw.PopClipRect()
		c.write(vec(to.X-c.length(10), at.Y), 1, 12, ink(faintColour, 1), summary)
	}
	colour := uint32(faintColour)
	if over.node == n.Name && e.adds(over) {
		colour = accentColour
	}
	c.write(c.screen(nodeInputAt(n, len(n.Children))).Add(vec(c.length(12), 0)), 0, 13, ink(colour, 1), "+ Add input")
}

func (e *nodeEditor) drawPins(n *graph.Node, over nodeSpot) {
	c := &e.canvas
	pin := func(at graph.Position, lit, filled bool) {
		colour, radius := ink(faintColour, 1), c.length(4.5)
		if lit {
			colour, radius = ink(accentColour, 1), c.length(6.5)
		}
		if c.draw.AddCircleFilled(c.screen(at), radius, colour); !filled {
			c.draw.AddCircleFilled(c.screen(at), radius*0.65, ink(canvasColour, 1))
		}
	}
	pin(nodeOutputAt(n), over == nodeSpot{node: n.Name, part: nodeOutput}, true)
	for i := 0; editor.TakesInputs(n) && i <= len(n.Children); i++ {
		aimed := e.pressed.part == nodeOutput && over == nodeSpot{n.Name, nodeInputRow, i}
		pin(nodeInputAt(n, i), aimed || over == nodeSpot{n.Name, nodeInputPin, i}, i < len(n.Children))
	}
}

func (e *nodeEditor) drawBadge(n *graph.Node, faults, warnings []string, hovered bool) {
	if len(faults)+len(warnings) == 0 {
		return
	}
	c, colour := &e.canvas, uint32(faultColour)
	if len(faults) == 0 {
		colour = activeColour
	}
	at := c.screen(graph.Position{X: n.Position.X + editor.NodeWidth - 14, Y: n.Position.Y})
	c.draw.AddCircleFilled(at, c.length(9), ink(colour, 1))
	c.write(at, 0.5, 16, ink(0xffffff, 1), "!")
	if hovered && imgui.BeginTooltip() {
		imgui.PushTextWrapPosV(em(24))
		text(strings.Join(slices.Concat(faults, warnings), "; "))
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

func nodeSummary(n *graph.Node) string {
	switch kind := editor.NodeKind(n); {
	case editor.PlaysClip(n) && cmp.Or(n.Clip, n.Name) == n.Name:
		return "Clip"
	case editor.PlaysClip(n):
		return "Clip " + n.Clip
	case !editor.TakesInputs(n):
		return "Plays " + n.Ref
	case kind == graph.TreeByIndex:
		return "Picks by " + editor.TreeParameters(n)[0]
	case editor.KindAxes(kind) > 0:
		return fmt.Sprintf("%dD by %s", editor.KindAxes(kind), strings.Join(editor.TreeParameters(n), ", "))
	default:
		return editor.KindName(kind)
	}
}

func nodeInputName(input graph.Node) string { return cmp.Or(input.Ref, input.Name, input.Clip) }

func nodeInputSummary(n *graph.Node, i int) string {
	input := n.Children[i]
	switch point, kind := editor.InputPoint(input), editor.NodeKind(n); {
	case editor.KindAxes(kind) == 1:
		return fmt.Sprintf("%.3g", point[0])
	case editor.KindAxes(kind) == 2:
		return fmt.Sprintf("%.2g, %.2g", point[0], point[1])
	case kind == graph.TreeByIndex:
		return fmt.Sprintf("%d: %.2g s", i, input.BlendTime)
	case kind == graph.TreeBlend && input.WeightParameter != "":
		return fmt.Sprintf("%.8s", input.WeightParameter)
	case kind == graph.TreeBlend:
		return fmt.Sprintf("× %.3g", nodeOrOne(input.Weight))
	}
	return ""
}

func nodeOrOne(x *float64) float64 {
	if x == nil {
		return 1
	}
	return *x
}

// nodeUnlessOne leaves the default out of the file.
func nodeUnlessOne(x float64) *float64 {
	if x == 1 {
		return nil
	}
	return &x
}
