package server

import (
	"maps"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"

	"skillsp/analysis"
)

// publisher remembers what the editor shows. It belongs to one goroutine.
type publisher struct {
	*server
	shown  map[string]publication // by path
	lenses lensRecord
}

type publication struct {
	open        bool
	version     int32
	opening     int
	diagnostics []protocol.Diagnostic
}

// diagnoseLoop has no delay. Edits that come while it works are skipped, all
// but the last.
func (s *server) diagnoseLoop() {
	p := &publisher{server: s, shown: map[string]publication{}, lenses: lensRecord{}}
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.changed:
			_ = s.guard("diagnostics", func() { p.diagnose(s.current.Load()) })
			s.looked.raise()
		}
	}
}

// diagnose publishes for the open files, the edited one first, then for the
// closed files in which their skills have findings.
func (p *publisher) diagnose(st *state) {
	paths := slices.Sorted(maps.Keys(st.open))
	if i := slices.Index(paths, st.edited); i > 0 {
		paths = slices.Concat(paths[i:], paths[:i])
	}
	closed := map[string][]analysis.Finding{}
	for _, path := range paths {
		byPath := map[string][]analysis.Finding{}
		_ = p.guard("the check of "+path, func() {
			for _, finding := range st.snapshot.Findings(path) {
				byPath[finding.Path] = append(byPath[finding.Path], finding)
			}
		})
		p.publish(st, path, byPath[path])
		maps.Copy(closed, byPath)
		if p.current.Load() != st || p.life.Err() != nil {
			return
		}
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(closed)), slices.Sorted(maps.Keys(p.shown))) {
		if _, open := st.open[path]; !open {
			p.publish(st, path, closed[path])
		}
	}
	p.refreshLenses(st)
}

func (p *publisher) publish(st *state, path string, findings []analysis.Finding) {
	doc, open := st.open[path]
	next := publication{open, doc.version, doc.opening, make([]protocol.Diagnostic, 0, len(findings))}
	for _, finding := range findings {
		next.diagnostics = append(next.diagnostics, st.diagnostic(finding))
	}
	if p.stopping.Load() || reflect.DeepEqual(p.shown[path], next) {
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
		Message:  protocol.String(finding.Message),
	}
	for _, place := range finding.Related {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: st.location(place.Path, place.Span), Message: place.Label})
	}
	return diagnostic
}
