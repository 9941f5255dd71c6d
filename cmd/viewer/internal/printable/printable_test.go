package printable

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`clip "renard animé" \ 走`: `clip "renard animé" \ 走`,
		"two\nlines\r":            `two\nlines\r`,
		"\x1b[2J\u009b":           `\x1b[2J\u009b`,
		"left\u202eright":         `left\u202eright`,
		"bad \x9b byte":           "bad \ufffd byte",
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
