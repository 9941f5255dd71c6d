// Package hidden lets a public type carry an internal object that only Throng's own packages can reach.
package hidden

// A Ref points to an internal object. A public struct embeds it through an unexported alias, so that
// it adds nothing to the struct's API.
type Ref[T any] struct{ target *T }

// To returns a Ref to target.
func To[T any](target *T) Ref[T] { return Ref[T]{target} }

func (r *Ref[T]) ref() *Ref[T] { return r }

// A Holder is a pointer to a struct that embeds a [Ref].
type Holder[T any] interface{ ref() *Ref[T] }

// nilable lets [Of] compare a Holder with nil, which an interface value would need reflection for.
type nilable[T any] interface {
	comparable
	Holder[T]
}

// Of returns the object behind a public value, or nil if the value is nil or zero.
func Of[T any, H nilable[T]](public H) *T {
	var none H
	if public == none {
		return nil
	}
	return public.ref().target
}

// Bind puts an object behind a public value.
func Bind[T any](public Holder[T], target *T) { public.ref().target = target }
