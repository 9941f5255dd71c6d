// Amd compiles the pipelines that some tests make with AMD's shader compiler, which needs Mesa's RADV
// but no card. It prints each shader's registers, and fails if one spills, does not compile, or was never used.
// From the root of the project:
//
//	go run ./tools/amd -short ./render ./compute
//
// Its arguments are those of go test. Nothing runs on this driver, so the tests' own results mean nothing.
// RADV_FORCE_FAMILY names the card: navi21 by default, or such as gfx1100 and polaris10.
package main

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(testArguments []string) error {
	folder, err := os.MkdirTemp("", "amd")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	library, manifest, logPath := filepath.Join(folder, "amd.so"), filepath.Join(folder, "amd.json"), filepath.Join(folder, "log")
	cc := exec.Command("cc", "-shared", "-fPIC", "-o", library, "tools/amd/testdata/compiler.c", "-ldl", fmt.Sprintf("-DLOG=%q", logPath))
	if out, err := cc.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	const text = `{"file_format_version": "1.0.1", "ICD": {"library_path": %q, "api_version": "1.3.0"}}`
	if err := os.WriteFile(manifest, fmt.Appendf(nil, text, library), 0o600); err != nil {
		return err
	}

	test := exec.Command("go", append([]string{"test", "-count=1"}, testArguments...)...)
	test.Env = append(os.Environ(), "VK_ICD_FILENAMES="+manifest, "RADV_FORCE_FAMILY="+cmp.Or(os.Getenv("RADV_FORCE_FAMILY"), "navi21"))
	out, _ := test.CombinedOutput() // every picture is black, so tests fail
	lines, err := os.ReadFile(logPath)
	if err != nil {
		return fmt.Errorf("the tests made no pipeline:\n%s", out)
	}
	if _, crash, crashed := strings.Cut(string(out), "\nSIG"); crashed {
		return fmt.Errorf("the driver crashed: SIG%.2000s", crash)
	}
	return report(string(lines))
}

// usage sums up all the pipelines that one shader is in.
type usage struct{ pipelines, failures, registers, spills int }

func report(lines string) error {
	usages := map[uint32]usage{} // by the bound on a shader's ids, which specialising keeps
	for line := range strings.Lines(lines) {
		var bound uint32
		var result, registers, spills int
		if _, err := fmt.Sscan(line, &bound, &result, &registers, &spills); err != nil {
			return fmt.Errorf("the driver's line %q: %w", line, err)
		}
		u := usages[bound]
		if result != 0 {
			u.failures++
		}
		usages[bound] = usage{u.pipelines + 1, u.failures, max(u.registers, registers), max(u.spills, spills)}
	}

	paths, _ := filepath.Glob("shaders/*.spv") // the pattern is well formed
	var faults []error
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(filepath.Base(path), ".spv")
		u := usages[binary.LittleEndian.Uint32(code[12:])]
		fmt.Printf("%-16s %4d pipelines, at most %3d vector registers\n", name, u.pipelines, u.registers)
		switch {
		case u.pipelines == 0:
			faults = append(faults, fmt.Errorf("no test made a pipeline of %s", name))
		case u.failures > 0:
			faults = append(faults, fmt.Errorf("%s did not compile in %d pipelines", name, u.failures))
		case u.spills > 0:
			faults = append(faults, fmt.Errorf("%s spills %d registers", name, u.spills))
		}
	}
	return errors.Join(faults...)
}
