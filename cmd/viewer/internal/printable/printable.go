// Package printable keeps text that came from a file from acting on the terminal.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

// Line escapes line breaks, control characters and direction overrides as Go does in a literal.
// Quotes and backslashes stay, so a message whose names are already quoted comes through unchanged.
func Line(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			line.WriteRune(r)
			continue
		}
		line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
	}
	return line.String()
}
