// Api holds the module's public packages to their record in api/. Run it through make.
//
//	go run ./tools/api -apidiff PROGRAM [-record]
//
// The record is each package's declarations, as Go. Apidiff judges how they have changed.
// With -record the files are brought up to date, unless a change is incompatible.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const recordFolder = "api"

func main() {
	apidiff := flag.String("apidiff", "apidiff", "the program golang.org/x/exp/cmd/apidiff")
	write := flag.Bool("record", false, "record compatible changes, instead of failing on them")
	flag.Parse()
	if err := run(*apidiff, *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(apidiff string, write bool) error {
	module, err := output(exec.Command("go", "list", "-m"))
	if err != nil {
		return err
	}
	before, err := read(recordFolder)
	if err != nil {
		return err
	}
	after, err := survey(module)
	if err != nil {
		return err
	}
	broken, err := judge{apidiff, module}.breaks(before, after)
	switch {
	case err != nil:
		return err
	case broken != "":
		return fmt.Errorf("these changes to the API would break users' programs:\n%s", broken)
	case write:
		return after.write(recordFolder)
	}
	maps.DeleteFunc(after, func(name string, text []byte) bool { return bytes.Equal(text, before[name]) })
	if len(after) > 0 {
		return fmt.Errorf("the API of %s has compatible changes; record them with `make api`", strings.Join(slices.Sorted(maps.Keys(after)), ", "))
	}
	return nil
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}
