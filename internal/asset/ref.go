package asset

// A Ref lets a public type carry a Model without showing it: the type embeds a Ref through an
// unexported alias, and packages inside the module get the Model back with [Of].
type Ref struct{ model *Model }

// NewRef returns a Ref to m.
func NewRef(m *Model) Ref { return Ref{m} }

func (r Ref) referent() *Model { return r.model }

// Of returns the Model behind a value that embeds a [Ref], such as a *scene.Model.
func Of(holder interface{ referent() *Model }) *Model { return holder.referent() }
