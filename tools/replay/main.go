// Replay steps random graphs under a released commit and under the working tree, and compares their
// samples, statuses, events and root-motion deltas. Each graph is played from its start, and again from
// the state that the release saved. Run it from the root of the checkout:
//
//	go run ./tools/replay -count 2000
//
// With -keep it saves the release's recording as a new fixture instead.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/throng/throng/internal/scenario"
)

const stepsBefore, stepsAfter = 15, 25

func main() {
	commit := flag.String("against", "de31c5f", "the released commit")
	first := flag.Uint64("seed", 0, "the first seed")
	count := flag.Uint64("count", 500, "how many graphs to play")
	keep := flag.String("keep", "", "a new folder for the release's recording")
	here := flag.Bool("here", false, "record with this build, into the folder of -keep")
	flag.Parse()
	var err error
	switch {
	case *here:
		err = record(*first, *count, *keep)
	case *keep != "":
		err = recordWith(*commit, *first, *count, *keep)
	default:
		err = compareWith(*commit, *first, *count)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func record(first, count uint64, folder string) error {
	var r scenario.Recording
	for seed := first; seed < first+count; seed++ {
		if err := r.Add(seed, stepsBefore, stepsAfter); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
	}
	return r.Write(folder)
}

// recordWith copies this program into an export of a commit, and runs it there.
func recordWith(commit string, first, count uint64, folder string) error {
	export, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(export)
	if folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	const script = `set -e
git archive "$1" | tar -x -C "$2"
tar -c tools/replay internal/scenario | tar -x -C "$2"
go run -C "$2" ./tools/replay -here -seed "$3" -count "$4" -keep "$5"`
	cmd := exec.Command("sh", "-c", script, "sh", commit, export, strconv.FormatUint(first, 10), strconv.FormatUint(count, 10), folder)
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

func compareWith(commit string, first, count uint64) error {
	scratch, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	folder := filepath.Join(scratch, "recording")
	if err := recordWith(commit, first, count, folder); err != nil {
		return err
	}
	released, err := scenario.Read(folder)
	if err != nil {
		return err
	}
	frames, failed := 0, 0
	for i := range released.Scenarios {
		s := &released.Scenarios[i]
		compared, err := s.Check(released.Plays[i])
		if frames += compared; err != nil {
			failed++
			fmt.Printf("seed %d: %v\n", s.Seed, err)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d graphs play differently from %s", failed, count, commit)
	}
	fmt.Printf("%d graphs play as under %s, in %d frames\n", count, commit, frames)
	return nil
}
