package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A nodeList is the named nodes of a state.
type nodeList struct {
	at     *place
	nodes  []Node
	names  []string
	byName map[string]int
	cyclic bool
}

// listNodes checks the names and references of a state's nodes, the unconnected ones too.
func (c *compiler) listNodes(at *place, nodes []Node) nodeList {
	list := nodeList{at: at, nodes: nodes, byName: map[string]int{}}
	for i, n := range nodes {
		if _, repeated := list.byName[n.Name]; repeated {
			c.fault(list.placeOf(i), "another node of the state has this name")
		} else if n.Name == "" {
			c.fault(list.placeOf(i), "it has no name")
		}
		list.byName[n.Name], list.names = i, append(list.names, n.Name)
	}
	visited := make([]bool, len(nodes))
	for i := range nodes {
		c.visitNode(&list, i, nil, visited)
	}
	return list
}

func (l *nodeList) placeOf(i int) *place { return l.at.in("node", i, l.nodes[i].Name) }

// visitNode looks for cycles through a node, which was reached along the trail.
func (c *compiler) visitNode(list *nodeList, i int, trail []int, visited []bool) {
	if from := slices.Index(trail, i); from >= 0 && !list.cyclic {
		var cycle strings.Builder
		for _, j := range trail[from:] {
			fmt.Fprintf(&cycle, "%.80q plays ", list.names[j])
		}
		c.fault(list.placeOf(i), "the nodes make a cycle: %s%.80q; remove one of those connections", cycle.String(), list.names[i])
		list.cyclic = true
	}
	if visited[i] {
		return
	}
	visited[i], trail = true, append(trail, i)
	var walk func(at *place, n *Node)
	walk = func(at *place, n *Node) {
		c.unknownKeys(at, n)
		if n.Ref != "" {
			if next := c.findNode(at, list, n.Ref); next >= 0 {
				c.visitNode(list, next, trail, visited)
			}
		}
		for j := range n.Children {
			walk(at.in("child", j, n.Children[j].label()), &n.Children[j])
		}
	}
	walk(list.placeOf(i), &list.nodes[i])
}

// findNode returns -1 after a fault.
func (c *compiler) findNode(at *place, list *nodeList, name string) int {
	i, ok := list.byName[name]
	if !ok {
		c.fault(at, "the state has no node %.80q%s", name, c.hint(name, list.names))
		return -1
	}
	return i
}

// label is what a child is called in paths and messages.
func (n *Node) label() string { return cmp.Or(n.Name, n.Ref, n.Clip) }

// resolve follows references to the node that plays, and multiplies the speeds on the way.
// After a fault it returns no node.
func (c *treeCompiler) resolve(at *place, def *Node) (*place, *Node, float64) {
	speed := 1.0
	for {
		if len(def.Extra) > 0 { // a long chain is followed at each of its uses
			c.unknownKeys(at, def)
		}
		speed *= c.orOne(at, "speed", def.Speed)
		if def.Ref == "" {
			return at, def, speed
		}
		if def.Clip != "" || def.Type != "" || len(def.Children) > 0 {
			c.fault(at, `it plays the "node" it names, so it can have no "clip", "type" or "children"`)
		}
		i := c.findNode(at, &c.list, def.Ref)
		if i < 0 || c.list.cyclic {
			return at, nil, 1
		}
		at, def = c.list.placeOf(i), &c.list.nodes[i]
	}
}
