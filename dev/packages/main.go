// Command packages builds skillsp, and writes it into dist/ as npm packages and
// wheels. Run it at the top of the repository. It knows nothing about skills.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const description = "Says what each agent runtime will do with a skill or a plugin"

// A target is one system and processor, in the words of Node.js, Go and pip.
type target struct {
	name         string
	goos, goarch string
	platforms    string
}

// The program needs no C library, so one file serves glibc and musl. Go 1.26 needs macOS 12.
var targets = []target{
	{"linux-x64", "linux", "amd64", "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux-arm64", "linux", "arm64", "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin-x64", "darwin", "amd64", "macosx_12_0_x86_64"},
	{"darwin-arm64", "darwin", "arm64", "macosx_12_0_arm64"},
	{"win32-x64", "windows", "amd64", "win_amd64"},
	{"win32-arm64", "windows", "arm64", "win_arm64"},
}

// A release holds what all packages share.
type release struct {
	version string
	licence []byte
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	tag, _ := exec.Command("git", "describe", "--tags", "--exact-match", "--dirty").Output() // It fails without a tag.
	r := release{version: versionOf(strings.TrimSpace(string(tag)), time.Now())}
	if r.licence, err = os.ReadFile("LICENSE"); err != nil {
		return err
	}
	var packages []file
	for _, t := range chosen {
		fmt.Println("building", t.name)
		program, err := r.build(t)
		if err != nil {
			return err
		}
		packages = append(packages, r.npmPlatform(t, program), r.wheel(t, program))
	}
	return save(append(packages, r.npmMain(chosen)))
}

func choose(names []string) (chosen []target, err error) {
	var known []string
	for _, t := range targets {
		known = append(known, t.name)
		if len(names) == 0 || slices.Contains(names, t.name) {
			chosen = append(chosen, t)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no target %s; choose from %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

func (r release) build(t target) (file, error) {
	program := file{name: "skillsp", executable: true}
	if t.goos == "windows" {
		program.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "skillsp")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X main.version=v"+r.version, "-o", dir, ".")
	cmd.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.goarch, "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return file{}, fmt.Errorf("%s: %w\n%s", t.name, err, out)
	}
	program.data, err = os.ReadFile(filepath.Join(dir, program.name))
	return program, err
}

// save replaces the packages of an earlier run, so that a glob in a shell finds one wheel for each target.
func save(packages []file) error {
	if err := os.MkdirAll("dist", 0o755); err != nil {
		return err
	}
	for _, pattern := range []string{"dist/skillsp-*.tgz", "dist/skillsp-*.whl"} {
		earlier, _ := filepath.Glob(pattern) // Only a bad pattern is an error.
		for _, path := range earlier {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for _, p := range packages {
		path := filepath.Join("dist", p.name)
		if err := os.WriteFile(path, p.data, 0o644); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
