package textfile

import "testing"

func TestDecode(t *testing.T) {
	for _, data := range []string{"aé", "\xef\xbb\xbfaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		if text, err := Decode([]byte(data)); string(text) != "aé" || err != nil {
			t.Errorf("Decode(%q) = %q, %v", data, text, err)
		}
	}
}
