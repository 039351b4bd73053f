package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is the size below which the heap is not worth collecting. Go's own is 4 MiB,
// and with it a start among many skills spends a fifth of its time on collections.
const heapFloor = 28 << 20

// paceCollections keeps the collector's goal at heapFloor or above, unless the user has set one.
func paceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goFloor, leastPercent = 4 << 20, 80
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Go scales its own floor by the percentage too.
	percent := min(100*heapFloor/goFloor, 100*heapFloor/max(1, int(live[0].Value.Uint64()))-100)
	debug.SetGCPercent(max(leastPercent, percent))
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollections() }, struct{}{})
}
