// Command skillsp says what each agent runtime will do with a skill, in an
// editor or on the command line.
package main

import (
	"os"

	"skillsp/cli"
)

// version is set by the release build.
var version string

func main() { os.Exit(cli.Main(version)) }
