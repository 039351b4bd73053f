package cli

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/term"

	"skillsp/resolve"
)

// Main runs the command line of this process, and returns its exit status.
func Main(version string) int {
	paceCollections()
	dir, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "skillsp: cannot find the working directory:", err)
		return exitUsage
	}
	home, _ := os.UserHomeDir() // without one there are no home skills
	host := resolve.Host{Home: home, Root: "/", OS: runtime.GOOS, Env: map[string]string{}}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		host.Env[name] = value
	}
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	return Run(os.Args[1:], Process{
		Dir: dir, Host: host, Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Terminal: term.IsTerminal(int(os.Stdout.Fd())), Watched: term.IsTerminal(int(os.Stderr.Fd())),
	})
}
