package suggest

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"", "x", "Walk", "Walking_A", "Run"}
	for name, want := range map[string]string{"wlak": "Walk", "RUN": "Run", "walking": "Walking_A", "y": "", "Jump": "", "": ""} {
		if got, ok := Nearest(name, known); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}
