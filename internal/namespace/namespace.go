// Package namespace takes off the prefix that exporters put before every joint's name.
package namespace

import "strings"

// Strip returns "Hips" for "Armature|Hips", "mixamorig:Hips", "mixamorigHips" and "mixamorig1_Hips".
func Strip(name string) string {
	name = name[strings.LastIndexAny(name, ":|")+1:]
	if rest, ok := strings.CutPrefix(name, "mixamorig"); ok {
		return strings.TrimLeft(rest, "0123456789_")
	}
	return name
}
