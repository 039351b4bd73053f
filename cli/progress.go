package cli

import (
	"sync"

	"skillsp/internal/message"
)

// longCheck is the smallest number of files for which a check shows its progress.
const longCheck = 2000

// progressStep is the number of files after which it shows it again.
const progressStep = 200

func (a *app) showsProgress() bool { return a.StderrTerminal && a.Host.Env["TERM"] != "dumb" }

// progress returns a function that shows the number of checked files, or nil if standard error is not a terminal.
func (a *app) progress() func(all int) {
	if !a.showsProgress() {
		return nil
	}
	var mu sync.Mutex
	read, done := 0, 0
	return func(all int) {
		mu.Lock()
		defer mu.Unlock()
		if all == 0 { // the walk is not over, so the total is not known
			read++
			if read >= longCheck && read%progressStep == 0 {
				a.out.Progress(message.New("Checking skills: %s read", message.Number(read)))
			}
			return
		}
		read, done = 0, (done+1)%all
		switch {
		case all < longCheck:
		case done == 0:
			a.out.EraseProgress()
		case done%progressStep == 1:
			a.out.Progress(message.New("Checking %s of %s", message.Number(done), message.Number(all)))
		}
	}
}
