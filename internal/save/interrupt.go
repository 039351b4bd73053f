package save

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// exitInterrupted is the status that shells give for Ctrl-C.
const exitInterrupted = 130

// holdInterrupts puts off the signals that end the process until release is called.
func holdInterrupts() (release func()) {
	held := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(held, ending)
		}
	}
	return func() {
		if signal.Stop(held); len(held) == 0 {
			return
		}
		// A shell stops its script only if the command died of the signal. Windows cannot send one.
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(<-held) == nil {
			time.Sleep(time.Second) // another thread may be the one to take it
		}
		os.Exit(exitInterrupted)
	}
}
