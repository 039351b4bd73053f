package analysis

import (
	"fmt"
	"slices"
	"strconv"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// The side files, from the skill's folder.
const (
	parametersFile = parameters.SchemaFile
	valuesFile     = parameters.ValuesFile
)

// checkParameters reports the faults of the two files that declare a skill's
// parameters and give them values.
func checkParameters(s *resolve.Skill) []finding.Finding {
	judges := s.JudgesThat((*resolve.Runtime).ReadsParameters)
	if len(judges) == 0 || s.Flat {
		return nil
	}
	declared, values := readSideFile(s, parametersFile), readSideFile(s, valuesFile)
	all := schema.Parameters(declared.Root)
	if declared.Root != nil {
		declared.keys = declared.Root.MergedKeys()
		declared.shape(schema.ParameterMisfits(declared.Root))
		for _, p := range all {
			declared.parameter(p)
		}
	}
	if values.Root != nil {
		values.shape(schema.ValueMisfits(values.Root))
		values.values(declared, all)
	}
	findings := slices.Concat(declared.findings, values.findings, strayRejections(s, declared, values))
	for i := range findings {
		findings[i].Runtimes = judges
	}
	return findings
}

// values compares config.yaml with the parameters that are declared.
func (f *sideFile) values(declared *sideFile, all []schema.Parameter) {
	byName := map[string]schema.Parameter{}
	var unset []string
	for _, p := range all {
		if byName[p.Name] = p; len(unset) < mostCandidates && f.Root.Get(p.Name) == nil {
			unset = append(unset, p.Name)
		}
	}
	for _, pair := range f.Root.Entries() {
		name := pair.Key.Text
		if p, ok := byName[name]; ok {
			if reported := f.value(p, pair.Value, "The value"); reported != nil {
				reported.Related = []resolve.Place{{Path: declared.path, Span: p.Span, Label: message.New("the parameter")}}
			}
			continue
		}
		if len(all) == 0 || len(declared.Problems) > 0 || name == tree.MergeKey || declared.keys[name] {
			continue
		}
		reported := f.report(pair.Key.Span, rule.Info, rule.ParameterUndeclared,
			fmt.Sprintf("%s is not declared in %s, so %s has no type or text for it.", text.Quote(name), parametersFile, f.reader))
		f.suggest(reported, pair.Key, unset, "Declare it there if users should set it.")
	}
}

// value reports a value that does not suit its parameter's type.
func (f *sideFile) value(p schema.Parameter, value *tree.Node, role string) *finding.Finding {
	if p.Takes(value) || value.Salvaged {
		return nil
	}
	advice, meant := "Change the value or the type.", ""
	bare, _ := tree.StrictYAML(value.Str())
	switch on, isSwitch := value.Switch(); {
	case p.Type == "string" && value.Kind < tree.List:
		meant = tree.QuoteYAML(value.Text)
	case p.Type == "boolean" && isSwitch:
		meant = strconv.FormatBool(on)
	case p.Type == "number" && bare.Is(tree.Number):
		meant = bare.Text
	}
	var fixes []change.Set
	if meant != "" {
		advice, fixes = "Write "+text.Excerpt(meant)+".", []change.Set{f.replace(value, meant)}
	}
	return f.report(value.Span, rule.Warning, rule.ParameterValue,
		fmt.Sprintf("%s of %s is %s, but the parameter's type is %s, and %s does not check that. %s", role, text.Quote(p.Name), value.Kind, p.Type, f.reader, advice), fixes...)
}
