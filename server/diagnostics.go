package server

import (
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"skillsp/analysis/finding"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// publisher remembers what the editor shows. It belongs to one goroutine.
type publisher struct {
	*server
	findings map[string]map[string][]finding.Finding // by path, then by the subject that gave them
	pathsOf  map[string][]string                     // the paths in which a subject has findings
	shown    map[string]publication                  // by path

	complete map[string]bool // the subjects whose findings were all there, which never go back to the local ones
	checking map[string]bool // the subjects whose first check runs in the background
	inFull   map[string]bool // the subjects that were open when they were last checked
	checks   chan firstCheck // its outcome

	wasPending     bool // the editor may still show a status as pending
	progress       progress
	nonEditChanges int // as of the last refresh
}

type publication struct {
	open        bool
	version     int32
	opening     int
	diagnostics []protocol.Diagnostic
}

// diagnoseLoop checks the open files without delay, and skips all but the
// last of the edits that come meanwhile. In a pause it checks the others.
func (s *server) diagnoseLoop() {
	p := &publisher{
		server:   s,
		findings: map[string]map[string][]finding.Finding{},
		pathsOf:  map[string][]string{},
		shown:    map[string]publication{},
		complete: map[string]bool{},
		checking: map[string]bool{},
		inFull:   map[string]bool{},
		checks:   make(chan firstCheck),
	}
	always := make(chan struct{})
	close(always)
	var (
		paused <-chan time.Time
		found  chan *scan     // not nil while a search runs
		next   <-chan scanned // not nil while the scan checks a subject
		latest *scan          // under way or over; nil once it is out of date
	)
	for {
		// A scan would wait for the same neighbours as a first check, and the edits with it.
		idle := paused == nil && len(p.checking) == 0
		var step <-chan struct{}
		if idle && next == nil && latest != nil && !latest.over && len(s.rediagnose) == 0 {
			step = always
		}
		select {
		case <-s.life.Done():
			return
		case <-s.rediagnose:
			st := s.current.Load()
			p.diagnose(st)
			latest = latest.carriedTo(st)
			paused = time.After(pause)
		case c := <-p.checks:
			st := s.current.Load()
			p.finish(st, c)
			latest = latest.carriedTo(st)
			paused = time.After(pause)
		case <-paused:
			s.watcher.Refresh()
			p.refresh(s.current.Load())
			paused = nil
			if latest == nil && found == nil && len(p.checking) == 0 {
				found = make(chan *scan, 1)
				go p.findSubjects(s.current.Load(), found)
			}
		case sc := <-found:
			found = nil
			latest = sc.carriedTo(s.current.Load())
			if latest == nil && paused == nil {
				paused = time.After(0)
			}
		case <-step:
			if latest.done < len(latest.subjects) {
				next = p.checkNext(latest)
			} else {
				p.end(latest)
			}
		case outcome := <-next:
			next = nil
			if outcome.scan == latest {
				p.advance(outcome)
			}
		}
	}
}

// diagnose publishes for the open files, the edited one first.
func (p *publisher) diagnose(st *state) {
	paths := slices.Sorted(maps.Keys(st.open))
	if i := slices.Index(paths, st.edited); i > 0 {
		paths = slices.Concat(paths[i:], paths[:i])
	}
	done := map[string]bool{}
	for _, path := range paths {
		pending := false
		_ = p.guard(message.New("the diagnostics of %s", path), func() {
			subject, ok := st.subjectOf(path)
			if ok && !done[subject] {
				done[subject] = true
				p.inFull[subject] = true
				p.recordOpen(st, subject)
			}
			pending = ok && !p.complete[subject]
			p.publish(st, path)
		})
		if !pending {
			st.open[path].checked.reach()
		}
		st.open[path].published.reach()
		if p.current.Load() != st || p.life.Err() != nil {
			return
		}
	}
}

// record checks a subject, and publishes for each file in which it has or had findings.
func (p *publisher) record(st *state, subject string) {
	p.complete[subject] = true
	p.replace(st, subject, p.check(subject, st.snapshot.Findings))
}

func (s *server) check(subject string, find func(subject string) []finding.Finding) (findings []finding.Finding) {
	_ = s.guard(message.New("the check of %s", subject), func() { findings = find(subject) })
	return findings
}

func (p *publisher) replace(st *state, subject string, findings []finding.Finding) {
	touched := p.pathsOf[subject]
	for _, path := range touched {
		delete(p.findings[path], subject)
		if len(p.findings[path]) == 0 {
			delete(p.findings, path)
		}
	}
	delete(p.pathsOf, subject)
	for _, f := range findings {
		if p.findings[f.Path] == nil {
			p.findings[f.Path] = map[string][]finding.Finding{}
		}
		if p.findings[f.Path][subject] == nil {
			p.pathsOf[subject] = append(p.pathsOf[subject], f.Path)
		}
		p.findings[f.Path][subject] = append(p.findings[f.Path][subject], f)
	}
	touched = slices.Concat(touched, p.pathsOf[subject])
	slices.Sort(touched)
	for _, path := range slices.Compact(touched) {
		p.publish(st, path)
	}
}

func (st *state) openSubjects() map[string]bool {
	open := map[string]bool{}
	for path := range st.open {
		subject, _ := st.subjectOf(path)
		open[subject] = true
	}
	return open
}

// prune withdraws the findings of the subjects that are neither wanted nor open.
func (p *publisher) prune(st *state, wanted func(subject string) bool) {
	open := st.openSubjects()
	for subject := range p.pathsOf {
		if !wanted(subject) && !open[subject] {
			p.replace(st, subject, nil)
		}
	}
	maps.DeleteFunc(p.complete, func(subject string, _ bool) bool { return !wanted(subject) && !open[subject] })
	for path, shown := range p.shown {
		if _, open := st.open[path]; !open && (shown.open || p.findings[path] == nil) {
			p.publish(st, path)
		}
	}
}

func (p *publisher) publish(st *state, path string) {
	findings := finding.Sorted(slices.Concat(slices.Collect(maps.Values(p.findings[path]))...))
	doc, open := st.open[path]
	next := publication{open, doc.version, doc.opening, make([]protocol.Diagnostic, 0, len(findings))}
	for _, finding := range findings {
		next.diagnostics = append(next.diagnostics, st.diagnostic(finding))
	}
	last, wasShown := p.shown[path]
	nothingToShow := !wasShown && !open && len(findings) == 0
	if p.stopping.Load() || nothingToShow || reflect.DeepEqual(last, next) {
		return
	}
	p.shown[path] = next
	params := &protocol.PublishDiagnosticsParams{URI: st.uriOf(path), Diagnostics: next.diagnostics}
	if open {
		params.Version = protocol.NewOptional(doc.version)
	} else if len(findings) == 0 {
		delete(p.shown, path)
	}
	// A write fails only when the connection is gone, which Serve reports.
	_ = p.client.PublishDiagnostics(p.life, params)
}

func (st *state) diagnostic(finding finding.Finding) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    st.keptLocation(finding.Path, finding.Span).Range,
		Severity: protocol.DiagnosticSeverity(finding.Severity),
		Code:     protocol.String(finding.Rule.Name),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(text.Printable(finding.Message.String())),
	}
	for _, place := range finding.Related {
		label := place.Label
		// VS Code shows only the name of the file, which all skills share.
		if place.Path != finding.Path && filepath.Base(place.Path) == skill.FileName {
			label = message.New("%s (%s)", label, st.snapshot.Site(finding.Path).PathOf(filepath.Dir(place.Path)))
		}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: st.keptLocation(place.Path, place.Span), Message: text.Printable(label.String())})
	}
	return diagnostic
}
