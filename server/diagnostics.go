package server

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"skillsp/analysis"
	"skillsp/internal/text"
)

// publisher remembers what the editor shows. It belongs to one goroutine.
type publisher struct {
	*server
	findings map[string]map[string][]analysis.Finding // by path, then by the subject that gave them
	reach    map[string][]string                      // the paths in which a subject has findings
	shown    map[string]publication                   // by path

	progress  progress
	upheavals int // as of the last refresh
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
	p := &publisher{server: s, findings: map[string]map[string][]analysis.Finding{}, reach: map[string][]string{}, shown: map[string]publication{}}
	always := make(chan struct{})
	close(always)
	var (
		paused  <-chan time.Time
		found   chan *scan // not nil while a search runs
		running *scan
	)
	for {
		var step <-chan struct{}
		if running != nil && len(s.changed) == 0 {
			step = always
		}
		select {
		case <-s.life.Done():
			return
		case <-s.changed:
			_ = s.guard("diagnostics", func() { p.diagnose(s.current.Load()) })
			s.looked.raise()
			running, paused = nil, time.After(pause)
		case <-paused:
			p.refresh(s.current.Load())
			if paused = nil; found == nil {
				found = make(chan *scan, 1)
				go p.survey(s.current.Load(), found)
			}
		case sc := <-found:
			if found = nil; sc.st == s.current.Load() {
				running = sc
			} else if paused == nil {
				paused = time.After(0)
			}
		case <-step:
			if p.advance(running) {
				running = nil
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
		if subject, ok := st.snapshot.Subject(path); ok && !done[subject] {
			done[subject] = true
			p.record(st, subject)
		}
		p.publish(st, path)
		if p.current.Load() != st || p.life.Err() != nil {
			return
		}
	}
}

// record checks a subject, and publishes for each file in which it has or had findings.
func (p *publisher) record(st *state, subject string) {
	var findings []analysis.Finding
	_ = p.guard("the check of "+subject, func() { findings = st.snapshot.Findings(subject) })
	p.replace(st, subject, findings)
}

func (p *publisher) replace(st *state, subject string, findings []analysis.Finding) {
	touched := p.reach[subject]
	for _, path := range touched {
		if delete(p.findings[path], subject); len(p.findings[path]) == 0 {
			delete(p.findings, path)
		}
	}
	delete(p.reach, subject)
	for _, f := range findings {
		if p.findings[f.Path] == nil {
			p.findings[f.Path] = map[string][]analysis.Finding{}
		}
		if p.findings[f.Path][subject] == nil {
			p.reach[subject] = append(p.reach[subject], f.Path)
		}
		p.findings[f.Path][subject] = append(p.findings[f.Path][subject], f)
	}
	touched = slices.Concat(touched, p.reach[subject])
	slices.Sort(touched)
	for _, path := range slices.Compact(touched) {
		p.publish(st, path)
	}
}

// prune withdraws the findings of the subjects that are neither wanted nor open.
func (p *publisher) prune(st *state, wanted func(subject string) bool) {
	open := map[string]bool{}
	for path := range st.open {
		subject, _ := st.snapshot.Subject(path)
		open[subject] = true
	}
	for subject := range p.reach {
		if !wanted(subject) && !open[subject] {
			p.replace(st, subject, nil)
		}
	}
	for path := range p.shown {
		if _, open := st.open[path]; !open && p.findings[path] == nil {
			p.publish(st, path)
		}
	}
}

func (p *publisher) publish(st *state, path string) {
	findings := analysis.Sorted(slices.Concat(slices.Collect(maps.Values(p.findings[path]))...))
	doc, open := st.open[path]
	next := publication{open, doc.version, doc.opening, make([]protocol.Diagnostic, 0, len(findings))}
	for _, finding := range findings {
		next.diagnostics = append(next.diagnostics, st.diagnostic(finding))
	}
	if _, shown := p.shown[path]; p.stopping.Load() || !shown && !open && len(findings) == 0 || reflect.DeepEqual(p.shown[path], next) {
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

func (st *state) diagnostic(finding analysis.Finding) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    st.location(finding.Path, finding.Span).Range,
		Severity: protocol.DiagnosticSeverity(finding.Severity),
		Code:     protocol.String(finding.Rule),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(text.Printable(finding.Message)),
	}
	for _, place := range finding.Related {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: st.location(place.Path, place.Span), Message: text.Printable(place.Label)})
	}
	return diagnostic
}
