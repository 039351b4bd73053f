package analysis

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// SideFile is schema.yaml or config.yaml. Root is nil if it is absent or empty.
type SideFile struct {
	Path, Text string
	tree.Document
}

// ParameterFiles returns a skill's schema.yaml and config.yaml, if a judging
// runtime reads them.
func ParameterFiles(s *resolve.Skill) (declared, values SideFile, ok bool) {
	read := func(rel string) SideFile {
		path := filepath.Join(s.Dir, filepath.FromSlash(rel))
		file := s.View.Read(path)
		return SideFile{path, file.Text, parameters.Of(file).Document}
	}
	if s.Flat || len(s.JudgesThat((*resolve.Runtime).ReadsParameters)) == 0 {
		return SideFile{}, SideFile{}, false
	}
	return read(parametersFile), read(valuesFile), true
}

// sideFile collects the findings on one of the two files. Its Root is nil if the file is missing or empty.
type sideFile struct {
	parameters.Document
	isSchema  bool
	path, src string
	reader    message.Message // the runtimes that read it, for a message
	keys      map[string]bool // of schema.yaml, merged ones too

	findings []finding.Finding
	reported map[text.Span]bool
}

func readSideFile(s *resolve.Skill, rel string) *sideFile {
	view := s.View
	found := paths.Descend(view, s.Dir, rel)
	f := &sideFile{
		path: found.Path, isSchema: rel == parametersFile,
		reader: finding.RuntimeTitles(s.Judged, (*resolve.Runtime).ReadsParameters), reported: map[text.Span]bool{},
	}
	if found.Kind == files.Missing && !found.Dangling && rel == parametersFile {
		// A config.yml often belongs to a script. A schema.yml rarely does.
		found = paths.Descend(view, s.Dir, strings.TrimSuffix(rel, "yaml")+"yml")
		f.path = found.Path
	}
	if found.Kind == files.Missing && !found.Dangling {
		return f
	}
	file := view.Read(f.path)
	switch {
	case file.Err != nil:
		f.findings = append(f.findings, Unreadable(f.path, file.Err))
	case found.CorrectPath != rel && (f.isSchema || !strings.EqualFold(found.CorrectPath, rel)):
		reported := f.report(text.LineAt(file.Text, 0), rule.Warning, rule.ParameterFileName,
			message.New("%s ignores this file: it reads only %s, with exactly that spelling. Rename it.", f.reader, rel))
		if meant := filepath.Join(s.Dir, filepath.FromSlash(rel)); filepath.Dir(meant) == filepath.Dir(f.path) {
			reported.Fixes = []change.Set{{Title: message.New("Rename to %s", rel), Moves: []change.Move{{From: f.path, To: meant}}}}
		}
	default:
		f.src = file.Text
		f.Document = parameters.Of(file)
		f.syntax()
	}
	return f
}

// nestedFileRejections reports files with the same names deeper in the skill, if an upload reads them first and is
// rejected because of them.
func nestedFileRejections(s *resolve.Skill, declared, values *sideFile) []finding.Finding {
	var findings []finding.Finding
	filePaths := parameters.Find(s.View, s.Dir)
	for _, path := range []string{filePaths.Schema, filePaths.Values} {
		if path == "" || path == declared.path || path == values.path {
			continue
		}
		file := s.View.Read(path)
		if cause := parameters.Of(file).Rejection(path == filePaths.Schema); !cause.IsZero() {
			findings = append(findings, finding.Finding{
				Path: path, Span: text.LineAt(file.Text, 0), Severity: rule.Error, Rule: rule.ParameterSyntax,
				Message: message.New(
					"%s will reject the upload when it reads the parameters, which it looks for in every subfolder: %s. Fix this file, or rename it.",
					declared.reader, cause),
			})
		}
	}
	return findings
}

// report keeps only the first finding on a span: a value may be wrong in two
// ways, and is seen again through each alias.
func (f *sideFile) report(span text.Span, severity rule.Severity, broken *rule.Rule, msg message.Message, fixes ...change.Set) *finding.Finding {
	reported := finding.Finding{Path: f.path, Span: span, Severity: severity, Rule: broken, Message: msg, Fixes: fixes}
	if f.reported[span] {
		return &reported
	}
	f.reported[span] = true
	f.findings = append(f.findings, reported)
	return &f.findings[len(f.findings)-1]
}

// replace offers to write something else in a node's place.
func (f *sideFile) replace(n *tree.Node, written string) change.Set {
	edit := text.Edit{Span: n.Span, New: written}
	if n.Span.Empty() && strings.HasSuffix(f.src[:n.Span.Start], ":") {
		edit.New = " " + written
	}
	return change.Guess(message.New("Change to %s", text.Excerpt(written)), f.path, edit)
}

// respell offers to replace a node with another string, in the same style of quoting.
func (f *sideFile) respell(n *tree.Node, word string) change.Set {
	if n.Style == tree.Quoted {
		return f.replace(n, tree.QuoteYAML(word))
	}
	return f.replace(n, tree.ScalarYAML(word))
}

func (f *sideFile) syntax() {
	for _, p := range f.Problems {
		if p.Limit {
			f.report(p.Span, rule.Warning, rule.ParameterSyntax, message.New("This file is not checked: %s.", p.Cause))
			continue
		}
		var fixes []change.Set
		if p.Repair != nil {
			fixes = []change.Set{change.Sure(p.Title, f.path, *p.Repair)}
		}
		problem := message.New("%s will reject the upload when it reads the parameters: %s.", f.reader, p.Cause)
		f.report(p.Span, rule.Error, rule.ParameterSyntax, message.Sentences(problem, p.Advice), fixes...)
	}
	for _, pair := range f.Root.Duplicates() {
		key := text.Quote(pair.Key.Text)
		if f.IsJSON {
			f.report(pair.Key.Span, rule.Warning, rule.KeyDuplicate,
				message.New("%s will keep only the last value: %s is set twice. Remove one.", f.reader, key))
		} else {
			f.report(pair.Key.Span, rule.Error, rule.KeyDuplicate,
				message.New("%s will reject the upload when it reads the parameters: %s is set twice. Remove one.", f.reader, key))
		}
	}
}

// maxCandidates limits the search for a misspelled name in a generated file.
const maxCandidates = 200

// suggest ends a message with the candidate of which the node is a misspelling. If there is none, it ends it with
// the advice.
func (f *sideFile) suggest(reported *finding.Finding, n *tree.Node, candidates []string, advice message.Message) {
	if len(f.findings) <= maxSuggestions {
		if near := text.Nearest(n.Text, candidates); near != "" {
			advice = message.New("Did you mean %s?", text.Quote(near))
			reported.Fixes = []change.Set{f.respell(n, near)}
		}
	}
	reported.Message = message.Sentences(reported.Message, advice)
}

// maxSuggestions is the number of findings in a file after which no more typos are looked for.
const maxSuggestions = 100
