package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/term"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Main runs the command line of this process, and returns its exit status.
func Main(version string) int {
	heapGrowthFor(os.Args[1:]).apply()
	dir, err := os.Getwd()
	if err != nil {
		Process{Stderr: os.Stderr}.writer().Warn(message.New("cannot find the working directory: %s", err))
		return exitUsage
	}
	home, _ := os.UserHomeDir() // Without a home folder, there are no skills in it.
	host := resolve.Host{Home: home, Root: "/", OS: runtime.GOOS, Env: map[string]string{}}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		host.Env[name] = value
	}
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	cache, err := os.UserCacheDir() // Without a cache folder, nothing is cached.
	if err == nil {
		cache = filepath.Join(cache, "skillsp")
	}
	return Run(os.Args[1:], Process{
		Dir: dir, CacheDir: cache, Host: host, Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Terminal: term.IsTerminal(int(os.Stdout.Fd())), StderrTerminal: term.IsTerminal(int(os.Stderr.Fd())),
	})
}
