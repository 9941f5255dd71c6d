package main

import "runtime/debug"

// version is what Go stamped on the program: a release's tag, or a commit's date and hash.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)" // as Go calls a build that it knows no commit for
}
