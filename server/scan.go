package server

import (
	"encoding/json"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"skillsp/analysis/finding"
	"skillsp/internal/message"
)

const (
	pause    = 200 * time.Millisecond // in the changes, before the files that are not open are checked
	longScan = 200                    // subjects, from which the first scan shows its progress
)

// scan is one pass over the subjects of the workspace, in one state.
type scan struct {
	st       *state
	subjects []string
	done     int
	over     bool
}

// carriedTo returns the scan if what it has published is valid in a later state too, else nil.
func (sc *scan) carriedTo(st *state) *scan {
	if sc == nil || !sc.st.snapshot.SameAs(st.snapshot) {
		return nil
	}
	// A file that was closed may have findings to withdraw.
	if st.closings != sc.st.closings {
		sc.over = false
	}
	sc.st = st
	return sc
}

// findSubjects finds the subjects in a goroutine of its own, as a walk may take seconds.
func (p *publisher) findSubjects(st *state, found chan<- *scan) {
	sc := &scan{st: st}
	_ = p.guard(message.New("the search for skills"), func() { sc.subjects = st.snapshot.Workspace().Distinct() })
	if len(sc.subjects) >= longScan && st.can.progress {
		p.progress.begin(p.server)
	}
	found <- sc
}

// recordFound is record for a subject that need not be open.
func (p *publisher) recordFound(st *state, subject string) {
	if p.inFull[subject] {
		p.record(st, subject)
		return
	}
	p.complete[subject] = true
	p.replace(st, subject, p.check(subject, st.snapshot.Workspace().Findings))
}

// scanned is the findings on the next subject of a scan.
type scanned struct {
	scan     *scan
	findings []finding.Finding
}

// checkNext checks the next subject in a goroutine of its own, so that no edit waits for it.
func (p *publisher) checkNext(sc *scan) <-chan scanned {
	outcome := make(chan scanned, 1)
	subject, workspace := sc.subjects[sc.done], sc.st.snapshot.Workspace()
	if p.inFull[subject] {
		outcome <- scanned{scan: sc} // advance checks it as an open file
	} else {
		go func() { outcome <- scanned{sc, p.check(subject, workspace.Findings)} }()
	}
	return outcome
}

// advance publishes the findings on the next subject.
func (p *publisher) advance(next scanned) {
	sc := next.scan
	if subject := sc.subjects[sc.done]; p.inFull[subject] {
		p.record(sc.st, subject)
	} else {
		p.complete[subject] = true
		p.replace(sc.st, subject, next.findings)
	}
	sc.done++
	p.progress.report(p.server, sc.done, len(sc.subjects))
}

// end withdraws what the scan has not found again.
func (p *publisher) end(sc *scan) {
	found := func(subject string) bool {
		_, ok := slices.BinarySearch(sc.subjects, subject)
		return ok
	}
	open := sc.st.openSubjects()
	for subject := range p.inFull {
		if !open[subject] {
			delete(p.inFull, subject)
		}
		// A closed file is judged as the walk finds it, and an open link with the other paths that the walk found.
		if open[subject] != found(subject) {
			p.recordFound(sc.st, subject)
		}
	}
	p.prune(sc.st, found)
	p.progress.end(p.server)
	p.watcher.Refresh()
	sc.over = true
}

// progress shows how far the first long scan is. It outlasts the edits that restart the scan.
type progress struct {
	begun, shown bool
	percent      int
}

const progressToken = protocol.String(name + ".scan")

func (pr *progress) begin(s *server) {
	if !pr.begun {
		pr.begun = true
		pr.shown = s.client.WorkDoneProgressCreate(s.life, &protocol.WorkDoneProgressCreateParams{Token: progressToken}) == nil
		pr.send(s, map[string]any{"kind": "begin", "title": message.New("Checking skills").String(), "percentage": 0})
	}
}

func (pr *progress) report(s *server, done, all int) {
	if percent := 100 * done / all; percent >= pr.percent+5 {
		pr.percent = percent
		pr.send(s, map[string]any{"kind": "report", "percentage": percent, "message": progressText(done, all)})
	}
}

func (pr *progress) end(s *server) {
	pr.send(s, map[string]any{"kind": "end"})
	pr.shown = false
	pr.percent = 0
}

func (pr *progress) send(s *server, value map[string]any) {
	if pr.shown {
		raw, _ := json.Marshal(value) // strings and numbers always encode
		_ = s.client.Progress(s.life, &protocol.ProgressParams{Token: progressToken, Value: raw})
	}
}

func progressText(done, all int) string {
	return message.New("%s of %s", message.Number(done), message.Number(all)).String()
}
