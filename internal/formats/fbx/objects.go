package fbx

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

const objectSize = 256 // in memory, for the load's budget

// firstPropertyValue is where a property's values begin, after its name, type, label and flags.
const firstPropertyValue = 4

// properties are the named settings of an object.
type properties struct {
	own      map[string]*record
	template map[string]*record // the file's defaults for the object's class
}

func propertiesOf(r *record) map[string]*record {
	list := r.child("Properties70").all()
	if len(list) == 0 {
		return nil
	}
	byName := make(map[string]*record, len(list))
	for _, p := range list {
		byName[p.text(0)] = p
	}
	return byName
}

func (p properties) property(name string) *record {
	if own := p.own[name]; own != nil {
		return own
	}
	return p.template[name]
}

func (p properties) scalar(name string, fallback float64) float64 {
	return p.property(name).number(firstPropertyValue, fallback)
}

func (p properties) vector(name string, fallback mgl64.Vec3) mgl64.Vec3 {
	source := p.property(name)
	for i := range fallback {
		fallback[i] = source.number(firstPropertyValue+i, fallback[i])
	}
	return fallback
}

func (p properties) label(name string) string { return p.property(name).text(firstPropertyValue) }

// An object is a record under Objects, with its connections.
type object struct {
	properties
	record *record
	class  string // such as Model or Deformer
	kind   string // such as Mesh or Cluster
	name   string

	sources []link // what is connected to it, in the file's order
	targets []link // what it is connected to

	node    *node    // of a Model
	picture *picture // of a Texture or a Video
	inner   *object  // of a texture that is made of others
}

// A link is one end of a connection.
type link struct {
	*object
	slot string // the property of the target that it drives, if any
}

// String is what messages call the object.
func (o *object) String() string { return fmt.Sprintf("%s %.80q", o.class, o.name) }

// fault puts the object in front of an error.
func (o *object) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v: %w", o, err)
}

// connected lists the sources of a class. An empty kind is any kind.
func (o *object) connected(class, kind string) (list []*object) {
	for _, l := range o.sources {
		if l.class == class && (kind == "" || l.kind == kind) {
			list = append(list, l.object)
		}
	}
	return list
}

// sourcesOf is [object.connected] for an object that many others can share: the search is paid for.
func (r *reader) sourcesOf(o *object, class, kind string) ([]*object, error) {
	const searchCost = 8
	if err := r.Spend(1+len(o.sources)+len(o.record.children), searchCost); err != nil {
		return nil, o.fault(err)
	}
	return o.connected(class, kind), nil
}

func (r *reader) readObjects() error {
	list := r.root.child("Objects").all()
	if err := r.Spend(len(list), objectSize); err != nil {
		return fmt.Errorf("its Objects: %w", err)
	}
	templates, byID := r.templates(), map[int64]*object{}
	for _, source := range list {
		id := source.value(0)
		if id.kind != numberValue {
			if source.child("Properties60") != nil { // an old file that does not state its version
				return checkVersion(lastOldVersion)
			}
			continue
		}
		o := &object{record: source, class: source.name, kind: source.text(2), name: objectName(source.text(1))}
		o.properties = properties{propertiesOf(source), templates[o.class]}
		if byID[id.whole] != nil {
			r.Warn("%v is left out: it has the same number as %v", o, byID[id.whole])
			continue
		}
		byID[id.whole], r.objects = o, append(r.objects, o)
	}
	if len(r.objects) > 0 && r.root.child("Connections") == nil {
		return damaged("it has no Connections")
	}
	r.connect(byID)
	if r.version <= lastInlineShapes {
		return r.liftInlineShapes()
	}
	return nil
}

// connect links the objects. Connections to the scene's root, or to nothing, need no link.
func (r *reader) connect(byID map[int64]*object) {
	for _, c := range r.root.child("Connections").all() {
		kind := c.text(0)
		if kind != "OO" && kind != "OP" {
			continue
		}
		source, target := byID[c.value(1).whole], byID[c.value(2).whole]
		if source != nil && target != nil {
			slot := c.text(3)
			target.sources = append(target.sources, link{source, slot})
			source.targets = append(source.targets, link{target, slot})
		}
	}
}

// templates returns the default properties of each class.
func (r *reader) templates() map[string]map[string]*record {
	templates := map[string]map[string]*record{}
	for _, class := range r.root.child("Definitions").all() {
		if class.name == "ObjectType" {
			templates[class.text(0)] = propertiesOf(class.child("PropertyTemplate"))
		}
	}
	return templates
}

// objectName drops the class, which binary files put after a name and ASCII files before it.
func objectName(text string) string {
	if name, _, ok := strings.Cut(text, "\x00\x01"); ok {
		return name
	}
	if _, name, ok := strings.Cut(text, "::"); ok {
		return name
	}
	return text
}
