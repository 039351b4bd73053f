package cli

import (
	"sync"

	"skillsp/internal/message"
)

// longCheck is the number of files from which a check takes long enough to show its progress.
const longCheck = 2000

func (a *app) showsProgress() bool { return a.StderrTerminal && a.Host.Env["TERM"] != "dumb" }

// progress returns what counts the checked files on a terminal, or nil.
func (a *app) progress() func(all int) {
	if !a.showsProgress() {
		return nil
	}
	var mu sync.Mutex
	done := 0
	return func(all int) {
		mu.Lock()
		defer mu.Unlock()
		done = (done + 1) % all
		switch {
		case all < longCheck:
		case done == 0:
			a.out.EraseProgress()
		case done%200 == 1:
			a.out.Progress(message.New("Checking %s of %s", message.Number(done), message.Number(all)))
		}
	}
}
