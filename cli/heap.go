package cli

import (
	"os"
	"runtime/debug"
)

// setHeapGrowth says how far the heap may grow between garbage collections, unless the user has set GOGC. The caller
// must keep the result alive.
//
// Go counts that growth in percent of the live heap, and has no setting for a minimum. A check keeps very little, so it
// would collect after every few skills. The result counts as live heap, but takes no memory, as nothing touches it.
func setHeapGrowth(args []string) (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	percent := 30
	if len(args) > 0 && (args[0] == "serve" || args[0] == "diff") {
		percent = 80 // a keystroke may have to wait for a collection, and a diff keeps two revisions
	}
	debug.SetGCPercent(1000) // or making the ballast would start a collection
	ballast = make([]byte, 24<<20)
	debug.SetGCPercent(percent)
	return ballast
}
