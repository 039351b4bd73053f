package analysis

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// The side files, from the skill's folder.
const (
	parametersFile = "config/schema.yaml"
	valuesFile     = "config/config.yaml"
)

// checkParameters reports the faults of the two files that declare a skill's
// parameters and give them values.
func checkParameters(s *resolve.Skill) []Finding {
	judges := s.Judges(resolve.HasParameters)
	if len(judges) == 0 || s.Flat {
		return nil
	}
	declared, values := readSideFile(s, parametersFile), readSideFile(s, valuesFile)
	parameters := schema.Parameters(declared.Root)
	if declared.Root != nil {
		declared.shape(schema.ParameterMisfits(declared.Root))
		for _, p := range parameters {
			declared.parameter(p)
		}
	}
	if values.Root != nil {
		values.shape(schema.ValueMisfits(values.Root))
		values.values(declared, parameters)
	}
	findings := slices.Concat(declared.findings, values.findings)
	for i := range findings {
		findings[i].Runtimes = judges
	}
	return findings
}

// SideFile is one of those two files. Root is nil if it is absent or empty.
type SideFile struct {
	Path, Text string
	tree.Document
}

// ParameterFiles returns a skill's schema.yaml and config.yaml, if a judging
// runtime reads them.
func ParameterFiles(s *resolve.Skill) (declared, values SideFile, ok bool) {
	read := func(rel string) SideFile {
		path := filepath.Join(s.Dir, filepath.FromSlash(rel))
		file := s.Site.View.Read(path)
		return SideFile{path, file.Text, parseSideFile(file).Document}
	}
	if s.Flat || len(s.Judges(resolve.HasParameters)) == 0 {
		return SideFile{}, SideFile{}, false
	}
	return read(parametersFile), read(valuesFile), true
}

// sideFile gathers the findings on one of the two files. Its Root is nil if
// the file is absent or empty.
type sideFile struct {
	sideParse
	path, src string
	reader    string // the runtimes that read it, for a message

	findings []Finding
	reported map[text.Span]bool
}

type sideParse struct {
	tree.Document
	isJSON bool
}

type sideParseKey struct{}

// parseSideFile tries JSON before YAML, as Nexent does.
func parseSideFile(file *files.File) sideParse {
	return memo.Of(&file.Derived, sideParseKey{}, func() sideParse {
		if json.Valid([]byte(strings.TrimPrefix(file.Text, text.BOM))) {
			return sideParse{tree.ParseJSON(file.Text), true}
		}
		return sideParse{tree.ParseYAML(file.Text, text.Span{End: len(file.Text)}), false}
	})
}

func readSideFile(s *resolve.Skill, rel string) *sideFile {
	view := s.Site.View
	found := descend(view, s.Dir, rel)
	f := &sideFile{path: found.path, reader: titlesWith(s, resolve.HasParameters), reported: map[text.Span]bool{}}
	if found.kind == files.Missing && !found.dangling && rel == parametersFile {
		// A config.yml may well belong to a script, but hardly a schema.yml.
		found = descend(view, s.Dir, strings.TrimSuffix(rel, "yaml")+"yml")
		f.path = found.path
	}
	if found.kind == files.Missing && !found.dangling {
		return f
	}
	switch file := view.Read(f.path); {
	case file.Err != nil:
		f.findings = append(f.findings, Unreadable(f.path, file.Err))
	case found.spelled != rel:
		finding := f.report(text.LineAt(file.Text, 0), Warning, "parameter-file-name",
			fmt.Sprintf("%s ignores this file: it reads only %s, spelt exactly so. Rename it.", f.reader, rel))
		if meant := filepath.Join(s.Dir, filepath.FromSlash(rel)); filepath.Dir(meant) == filepath.Dir(f.path) {
			finding.Fixes = []change.Set{{Title: "Rename to " + rel, Moves: []change.Move{{From: f.path, To: meant}}}}
		}
	default:
		f.src, f.sideParse = file.Text, parseSideFile(file)
		f.syntax()
	}
	return f
}

// titlesWith names, for a message, the judging runtimes that have a trait.
func titlesWith(s *resolve.Skill, trait resolve.Trait) string {
	var titles []string
	for _, v := range s.Verdicts {
		if v.Runtime.Has(trait) {
			titles = append(titles, v.Runtime.Title)
		}
	}
	return text.Join(titles, "and")
}

// report keeps only the first finding on a span: a value may be wrong in two
// ways, and is seen again through each alias.
func (f *sideFile) report(span text.Span, severity Severity, rule, message string, fixes ...change.Set) *Finding {
	finding := Finding{Path: f.path, Span: span, Severity: severity, Rule: rule, Message: strings.TrimSpace(message), Fixes: fixes}
	if f.reported[span] {
		return &finding
	}
	f.reported[span], f.findings = true, append(f.findings, finding)
	return &f.findings[len(f.findings)-1]
}

// replace offers to write something else in a node's place.
func (f *sideFile) replace(n *tree.Node, written string) change.Set {
	edit := text.Edit{Span: n.Span, New: written}
	if n.Span.Empty() && strings.HasSuffix(f.src[:n.Span.Start], ":") {
		edit.New = " " + written
	}
	return change.Guess("Change to "+text.Excerpt(written), f.path, edit)
}

// respell offers to write another string in a node's place, in its manner.
func (f *sideFile) respell(n *tree.Node, word string) change.Set {
	if n.Style == tree.Quoted {
		return f.replace(n, tree.QuoteYAML(word))
	}
	return f.replace(n, tree.ScalarYAML(word))
}

func (f *sideFile) syntax() {
	for _, p := range f.Problems {
		message := fmt.Sprintf("%s will reject the upload: %s. %s", f.reader, p.Cause, p.Advice)
		if p.Limit {
			f.report(p.Span, Warning, "parameter-syntax", "This file is not checked: "+p.Cause+".")
		} else if finding := f.report(p.Span, Error, "parameter-syntax", message); p.Repair != nil {
			finding.Fixes = []change.Set{change.Sure(p.Title, f.path, *p.Repair)}
		}
	}
	severity, effect := Error, "reject the upload"
	if f.isJSON {
		severity, effect = Warning, "keep only the last value"
	}
	for _, pair := range f.Root.Duplicates() {
		f.report(pair.Key.Span, severity, "key-duplicate",
			fmt.Sprintf("%s will %s: %s is set twice. Remove one.", f.reader, effect, text.Quote(pair.Key.Text)))
	}
}

// values compares config.yaml with the parameters that are declared.
func (f *sideFile) values(declared *sideFile, parameters []schema.Parameter) {
	byName := map[string]schema.Parameter{}
	var unset []string
	for _, p := range parameters {
		if byName[p.Name] = p; len(unset) < mostCandidates && f.Root.Get(p.Name) == nil {
			unset = append(unset, p.Name)
		}
	}
	for _, pair := range f.Root.Entries() {
		name := pair.Key.Text
		if p, ok := byName[name]; ok {
			if finding := f.value(p, pair.Value, "The value"); finding != nil {
				finding.Related = []resolve.Place{{Path: declared.path, Span: p.Span, Label: "the parameter"}}
			}
			continue
		}
		if len(parameters) == 0 || len(declared.Problems) > 0 || name == tree.MergeKey || declared.Root.Merged(name) != nil {
			continue
		}
		finding := f.report(pair.Key.Span, Info, "parameter-undeclared",
			fmt.Sprintf("%s is not declared in %s, so %s has no type or text for it.", text.Quote(name), parametersFile, f.reader))
		f.suggest(finding, pair.Key, unset, "Declare it there if users should set it.")
	}
}

// mostCandidates bounds the search for a misspelt name in a generated file.
const mostCandidates = 200

// suggest ends a message with the word that a node misspells, else with advice.
func (f *sideFile) suggest(finding *Finding, n *tree.Node, candidates []string, advice string) {
	if len(f.findings) <= mostGuesses {
		if near := text.Nearest(n.Text, candidates); near != "" {
			advice, finding.Fixes = "Did you mean "+text.Quote(near)+"?", []change.Set{f.respell(n, near)}
		}
	}
	finding.Message += " " + advice
}

// value reports a value that does not suit its parameter's type.
func (f *sideFile) value(p schema.Parameter, value *tree.Node, role string) *Finding {
	if p.Takes(value) || value.Salvaged {
		return nil
	}
	advice, meant := "Change the value or the type.", ""
	bare, _ := tree.StrictYAML(value.Str())
	switch word, isSwitch := switchWord(value); {
	case p.Type == "string" && value.Kind < tree.List:
		meant = tree.QuoteYAML(value.Text)
	case p.Type == "boolean" && isSwitch:
		meant = word
	case p.Type == "number" && bare.Is(tree.Number):
		meant = bare.Text
	}
	var fixes []change.Set
	if meant != "" {
		advice, fixes = "Write "+text.Excerpt(meant)+".", []change.Set{f.replace(value, meant)}
	}
	return f.report(value.Span, Warning, "parameter-value",
		fmt.Sprintf("%s of %s is %s, but the parameter's type is %s, and %s does not check that. %s", role, text.Quote(p.Name), value.Kind, p.Type, f.reader, advice), fixes...)
}

// switchWord returns the boolean that a scalar evidently means.
func switchWord(n *tree.Node) (word string, ok bool) {
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on", "1":
		return "true", true
	case "false", "no", "off", "0":
		return "false", true
	default:
		return "", false
	}
}
