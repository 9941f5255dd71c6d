package bake

import (
	"runtime"
	"testing"
	"weak"
)

func TestABakeIsSharedWhileItIsHeld(t *testing.T) {
	source := chain(1)
	first := baked(t, source)
	if baked(t, source) != first {
		t.Error("the model was baked twice")
	}
	if full, err := Bake(source, Options{FullDetail: true}); err != nil || full == first {
		t.Errorf("other options give the same bake, or %v", err)
	}
	dropped := weak.Make(first)
	if runtime.GC(); dropped.Value() != nil {
		t.Error("the asset keeps its bake alive")
	}
	if baked(t, source).Asset != source {
		t.Error("it is not baked afresh")
	}
}
