package save

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// exitInterrupted is the status that shells give for Ctrl-C.
const exitInterrupted = 130

// holdInterrupts delays the signals that end the process until release is called.
func holdInterrupts() (release func()) {
	held := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(held, ending)
		}
	}
	return func() {
		signal.Stop(held)
		if len(held) == 0 {
			return
		}
		// A shell stops its script only if the signal killed the command. Windows cannot send a signal.
		self, err := os.FindProcess(os.Getpid())
		if err == nil && self.Signal(<-held) == nil {
			time.Sleep(time.Second) // another thread may receive the signal
		}
		os.Exit(exitInterrupted)
	}
}
