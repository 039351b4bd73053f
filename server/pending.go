package server

import (
	"context"
	"time"

	"skillsp/analysis/finding"
)

const slowCheck = 100 * time.Millisecond

// firstCheck is all the findings on a subject that had only its local ones.
type firstCheck struct {
	st       *state
	subject  string
	findings []finding.Finding
}

// recordOpen is record for the subject of an open file. If its first check
// takes long, it shows the local findings, and leaves the check to the background.
func (p *publisher) recordOpen(st *state, subject string) {
	switch {
	case p.complete[subject]:
		p.record(st, subject)
	case p.checking[subject]:
		p.recordLocal(st, subject)
	case st.snapshot.NeedsManyReads(subject):
		p.recordLocal(st, subject) // before the check takes the cores
		p.await(p.start(st, subject), subject)
	default:
		outcome := p.start(st, subject)
		select {
		case c := <-outcome:
			p.complete[subject] = true
			p.replace(st, subject, c.findings)
		case <-time.After(p.slowCheck):
			p.recordLocal(st, subject)
			p.await(outcome, subject)
		}
	}
}

func (p *publisher) recordLocal(st *state, subject string) {
	p.replace(st, subject, p.check(subject, st.snapshot.LocalFindings))
}

func (s *server) start(st *state, subject string) <-chan firstCheck {
	outcome := make(chan firstCheck, 1)
	go func() { outcome <- firstCheck{st, subject, s.check(subject, st.snapshot.Findings)} }()
	return outcome
}

// await has the loop call finish with an outcome.
func (p *publisher) await(outcome <-chan firstCheck, subject string) {
	p.checking[subject] = true
	go func() {
		select {
		case p.checks <- <-outcome:
		case <-p.life.Done():
		}
	}()
}

// finish ends a subject's wait. Its findings may be of an older text, so it is
// checked again, which is quick now that its neighbours are read.
func (p *publisher) finish(st *state, c firstCheck) {
	delete(p.checking, c.subject)
	if c.st.snapshot.SameAs(st.snapshot) || !st.snapshot.NeedsManyReads(c.subject) {
		p.complete[c.subject] = true
	}
	p.diagnose(st)
	p.wasPending = true
	p.refresh(st)
}

// milestone is something that happens once to an open document. Shutdown counts as reaching it.
type milestone struct {
	reached <-chan struct{}
	reach   context.CancelFunc
}

func (s *server) newMilestone() milestone {
	ctx, cancel := context.WithCancel(s.serving)
	return milestone{ctx.Done(), cancel}
}

// awaitFirstDiagnostics delays a request. Editors send several as they
// open a file, which would read all its neighbours while its diagnostics wait for a core.
func (st *state) awaitFirstDiagnostics() {
	for _, doc := range st.open {
		<-doc.published.reached
	}
}

// isPending reports whether an open file has had only its local findings.
func (st *state) isPending(path string) bool {
	doc, open := st.open[path]
	if !open {
		return false
	}
	select {
	case <-doc.checked.reached:
		return false
	default:
		return true
	}
}
