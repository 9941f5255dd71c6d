package gpu

import "reflect"

// Ref lets a public type carry one of this package's objects without exporting a way to reach it:
// embedded through an unexported alias, it adds nothing to the public type's API.
type Ref[T any] struct{ target *T }

func (r *Ref[T]) ref() *Ref[T] { return r }

// Holder is a pointer to a struct that embeds a [Ref].
type Holder[T any] interface{ ref() *Ref[T] }

// Of returns the object behind a public value, or nil if the value is nil or zero.
func Of[T any](h Holder[T]) *T {
	if reflect.ValueOf(h).IsNil() {
		return nil
	}
	return h.ref().target
}

// Bind puts an object behind a public value.
func Bind[T any](h Holder[T], target *T) { h.ref().target = target }
