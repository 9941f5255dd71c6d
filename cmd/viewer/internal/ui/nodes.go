//go:build !headless

package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/throng/throng/cmd/viewer/internal/editor"
	"github.com/throng/throng/graph"
)

// nodeEditor is the state of the node viewer and the layer tools. It keeps nodes by name, so that
// an undo can at worst leave a selection that finds nothing.
type nodeEditor struct {
	canvas   canvas
	view     *editor.NodeView
	viewOf   *graph.Definition // the version that view shows
	document *editor.Document
	layer    int
	state    string
	count    int // of nodes when they were last drawn

	selected, menuOn nodeSpot
	pressed          nodeSpot       // where the left button went down
	grip             graph.Position // from the pressed node's corner to the pointer
	menuAt           graph.Position
	inspected        string
	renaming         bool // the name field is to take the keyboard
	refusal          string
	refusedAt        float64

	weights []graph.NodeWeight
	shares  map[string][]float64 // nil unless the state is playing
	plot    pointPlot
	mask    maskEditor
}

// A nodeSpot is a part of a node, or with no name the bare canvas.
type nodeSpot struct {
	node  string
	part  nodePart
	input int // one past the last is the row that adds an input
}

type nodePart int

const (
	nodeBody nodePart = iota
	nodeOutput
	nodeInputPin
	nodeInputRow
	nodeWire
)

// nodeView returns the open state's nodes as they are now, or nil if it has gone.
func (a *app) nodeView() *editor.NodeView {
	e, def := &a.nodes, a.studio.Doc.Graph()
	if e.document != a.studio.Doc || e.layer != a.layer || e.state != a.openState {
		e.document, e.shares, e.inspected = a.studio.Doc, nil, ""
		e.layer, e.state, e.viewOf, e.canvas.zoom = a.layer, a.openState, nil, 0
		e.selected, e.pressed, e.refusal = nodeSpot{}, nodeSpot{}, ""
	}
	if e.viewOf != def {
		e.view, e.viewOf = editor.ViewNodes(def, a.layer, a.openState), def
	}
	return e.view
}

// nodeEdit edits the open state. A refusal also shows on the canvas, where the user is looking.
func (a *app) nodeEdit(what string, change func(editor.NodeEdit) error) bool {
	a.nodes.refusal = ""
	return a.edit(what, editor.EditNodes(a.layer, a.openState, func(s editor.NodeEdit) error {
		err := change(s)
		if err != nil {
			a.nodes.refusal, a.nodes.refusedAt = err.Error(), imgui.Time()
		}
		return err
	}))
}

// nodeArrange moves nodes. Unfolding a state renumbers its faults, so that counts as a full edit.
func (a *app) nodeArrange(what string, change func(editor.NodeEdit) error) {
	if a.nodeView().Folded {
		a.nodeEdit(what, change)
		return
	}
	a.report(a.studio.Doc.Arrange(what, editor.EditNodes(a.layer, a.openState, change)))
}

func (a *app) nodeCanvas() {
	e, c := &a.nodes, &a.nodes.canvas
	if a.nodeView() == nil {
		a.openState = ""
		return
	}
	c.begin("nodes")
	defer c.end()
	if c.zoom == 0 {
		e.frameAll()
	}
	over := e.spotAt(c.pointer())
	dropping := a.nodeDrop(over)
	a.nodePointer(over)
	a.nodeKeys()
	a.nodeMenus()
	nodes := a.nodeView().State.Nodes
	if len(nodes) > e.count && !e.inSight(&nodes[len(nodes)-1]) {
		e.frameAll()
	}
	e.count = len(nodes)
	a.nodeWeigh()
	if !c.hovered && !c.held && !dropping {
		over = nodeSpot{}
	}
	a.nodeDrawAll(over, dropping)
}

func (a *app) nodeWeigh() {
	e, s := &a.nodes, a.studio
	if s.Previewing() && len(s.Faults) == 0 && !s.Live() {
		return // the crowd takes the edit at the end of this frame, and the weights must not flicker
	}
	if e.shares = nil; !s.Live() {
		return
	}
	if status, err := s.Stage.Crowd.Status(s.Character(), a.layer); err != nil || status.State != a.openState {
		return
	}
	if weights, err := s.Stage.Crowd.Weights(s.Character(), a.layer, e.weights); err == nil {
		e.weights, e.shares = weights, e.view.Shares(weights)
	}
}

func (e *nodeEditor) frameAll() {
	lo, hi := graph.Position{X: math.Inf(1), Y: math.Inf(1)}, graph.Position{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, n := range e.view.State.Nodes {
		lo = graph.Position{X: min(lo.X, n.Position.X), Y: min(lo.Y, n.Position.Y)}
		hi = graph.Position{X: max(hi.X, n.Position.X+editor.NodeWidth), Y: max(hi.Y, n.Position.Y+editor.NodeHeight(&n))}
	}
	if len(e.view.State.Nodes) == 1 {
		hi.X += 1.5 * editor.NodeWidth // room for the tree that it will feed
	}
	e.canvas.fit(lo, hi)
}

func (e *nodeEditor) inSight(n *graph.Node) bool {
	from, to := e.corners(n)
	return from.X >= e.canvas.from.X && from.Y >= e.canvas.from.Y && to.X <= e.canvas.to.X && to.Y <= e.canvas.to.Y-em(1.6)
}

func nodeOutputAt(n *graph.Node) graph.Position {
	return graph.Position{X: n.Position.X + editor.NodeWidth, Y: n.Position.Y + editor.NodeHead/2}
}

func nodeInputAt(n *graph.Node, input int) graph.Position {
	return graph.Position{X: n.Position.X, Y: n.Position.Y + editor.NodeHead + editor.NodeRow*(float64(input)+0.5)}
}

// spotAt finds what is under a point: the topmost node, or else a connection.
func (e *nodeEditor) spotAt(p graph.Position) nodeSpot {
	const reach = 11
	for _, n := range slices.Backward(e.view.State.Nodes) {
		x, y := p.X-n.Position.X, p.Y-n.Position.Y
		input := int((y - editor.NodeHead) / editor.NodeRow)
		switch {
		case math.Hypot(x-editor.NodeWidth, y-editor.NodeHead/2) < reach:
			return nodeSpot{node: n.Name, part: nodeOutput}
		case x < -reach || x > editor.NodeWidth || y < 0 || y >= editor.NodeHeight(&n):
		case y >= editor.NodeHead && x < reach:
			return nodeSpot{n.Name, nodeInputPin, input}
		case y >= editor.NodeHead:
			return nodeSpot{n.Name, nodeInputRow, input}
		case x >= 0:
			return nodeSpot{node: n.Name}
		}
	}
	for _, n := range e.view.State.Nodes {
		for i, input := range n.Children {
			if from := e.view.State.Node(input.Ref); from != nil && nodeCurveOf(nodeOutputAt(from), nodeInputAt(&n, i)).passes(p) {
				return nodeSpot{n.Name, nodeWire, i}
			}
		}
	}
	return nodeSpot{}
}

// adds tells whether a spot is the row of a tree that adds an input.
func (e *nodeEditor) adds(spot nodeSpot) bool {
	n := e.view.State.Node(spot.node)
	return n != nil && (spot.part == nodeInputRow || spot.part == nodeInputPin) && spot.input == len(n.Children)
}

// nodeDrop takes a clip from the clip list, and tells whether one is being held over the canvas.
func (a *app) nodeDrop(over nodeSpot) bool {
	if !imgui.BeginDragDropTarget() {
		return false
	}
	defer imgui.EndDragDropTarget()
	if imgui.AcceptDragDropPayloadV("clip", imgui.DragDropFlagsAcceptNoDrawDefaultRect).CData != nil {
		a.nodeTakeClip(over.node, a.playback.dragged, a.nodes.canvas.pointer())
	}
	return true
}

// nodeTakeClip gives a tree a new input, a clip node another clip, and the bare canvas a new node.
func (a *app) nodeTakeClip(target, clip string, at graph.Position) {
	e := &a.nodes
	switch n := e.view.State.Node(target); {
	case n != nil && editor.TakesInputs(n):
		e.selected = nodeSpot{node: target}
		a.nodeEdit("Add input", func(s editor.NodeEdit) error { return s.AddInput(target, clip) })
	case n != nil:
		a.nodeEdit("Change clip", func(s editor.NodeEdit) (err error) {
			target, err = s.SetClip(target, clip)
			e.selected = nodeSpot{node: target}
			return err
		})
	default:
		a.nodeEdit("Add clip", func(s editor.NodeEdit) error {
			e.selected = nodeSpot{node: s.AddClip(clip, nodeCornerFor(at))}
			return nil
		})
	}
}

// nodeCornerFor puts the head of a new node under a point.
func nodeCornerFor(p graph.Position) graph.Position {
	return graph.Position{X: math.Round(p.X - editor.NodeWidth/2), Y: math.Round(p.Y - editor.NodeHead/2)}
}

func (a *app) nodePointer(over nodeSpot) {
	e, c, p := &a.nodes, &a.nodes.canvas, a.nodes.canvas.pointer()
	if c.hovered && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		e.pressed, e.selected = over, over
		if n := e.view.State.Node(over.node); n != nil {
			e.grip = graph.Position{X: p.X - n.Position.X, Y: p.Y - n.Position.Y}
		}
	}
	switch dragged := imgui.MouseDragDeltaV(imgui.MouseButtonLeft, -1) != vec(0, 0); {
	case c.held && dragged && e.pressed.node == "":
		c.pan()
	case c.held && dragged && (e.pressed.part == nodeBody || e.pressed.part == nodeInputRow):
		to := &graph.Position{X: math.Round(p.X - e.grip.X), Y: math.Round(p.Y - e.grip.Y)}
		a.nodeArrange("Move node", func(s editor.NodeEdit) error {
			return s.Change(e.pressed.node, func(n *graph.Node) { n.Position = to })
		})
	case imgui.IsMouseReleased(imgui.MouseButtonLeft) && e.pressed.node != "":
		a.nodeRelease(over, dragged)
	}
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		e.pressed = nodeSpot{}
	}
	if c.menuAsked() {
		e.selected, e.menuOn, e.menuAt = over, over, p
		imgui.OpenPopupStr("node menu")
	}
}

// nodeRelease ends a click, or the drag of a connection from either of its ends.
func (a *app) nodeRelease(over nodeSpot, dragged bool) {
	e, from := &a.nodes, a.nodes.pressed
	target := e.view.State.Node(over.node)
	feed := func(tree string, input int, node string) {
		if a.nodeEdit("Connect", func(s editor.NodeEdit) error { return s.Feed(tree, input, node) }) {
			e.selected = nodeSpot{node: tree}
		}
	}
	switch landed := target != nil && over.part != nodeWire; {
	case !dragged && e.adds(from):
		e.menuOn = from
		imgui.OpenPopupStr("node clips")
	case !dragged:
	case from.part == nodeOutput && landed && (over.part == nodeInputPin || over.part == nodeInputRow):
		feed(over.node, over.input, from.node)
	case from.part == nodeOutput && landed && over.node != from.node:
		feed(over.node, len(target.Children), from.node)
	case from.part == nodeInputPin && landed && over.node != from.node:
		feed(from.node, from.input, over.node)
	}
}

func (a *app) nodeKeys() {
	e := &a.nodes
	if !e.canvas.hovered && !imgui.IsWindowFocused() || imgui.IsAnyItemActive() || imgui.CurrentIO().WantTextInput() {
		return
	}
	switch {
	case imgui.IsKeyPressedBoolV(imgui.KeyDelete, false), imgui.IsKeyPressedBoolV(imgui.KeyBackspace, false):
		a.nodeRemove(e.selected)
	case imgui.IsKeyPressedBool(imgui.KeyF2):
		e.renaming = true
	case imgui.IsKeyPressedBool(imgui.KeyF) && e.canvas.hovered:
		e.frameAll()
	}
}

// nodeRemove removes a connection or a node, whichever the spot is.
func (a *app) nodeRemove(spot nodeSpot) {
	e := &a.nodes
	switch {
	case e.view.State.Node(spot.node) == nil:
	case spot.part >= nodeInputPin && !e.adds(spot):
		a.nodeEdit("Remove input", func(s editor.NodeEdit) error { return s.RemoveInput(spot.node, spot.input) })
	default:
		a.nodeEdit("Remove node", func(s editor.NodeEdit) error { return s.Remove(spot.node) })
	}
	e.selected = nodeSpot{}
}
