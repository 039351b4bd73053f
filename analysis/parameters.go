package analysis

import (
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

// checkParameters reports the problems in the two files that declare a skill's parameters and give them values.
func checkParameters(s *resolve.Skill) []finding.Finding {
	judges := s.JudgesThat((*resolve.Runtime).ReadsParameters)
	if len(judges) == 0 || s.Flat {
		return nil
	}
	declared, values := readSideFile(s, parametersFile), readSideFile(s, valuesFile)
	all := schema.Parameters(declared.Root)
	if declared.Root != nil {
		declared.keys = declared.Root.MergedKeys()
		declared.shape(schema.ValidateParameters(declared.Root))
		for _, p := range all {
			declared.parameter(p)
		}
	}
	if values.Root != nil {
		values.shape(schema.ValidateValues(values.Root))
		values.values(declared, all)
	}
	findings := slices.Concat(declared.findings, values.findings, nestedFileRejections(s, declared, values))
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
		byName[p.Name] = p
		if len(unset) < maxCandidates && f.Root.Get(p.Name) == nil {
			unset = append(unset, p.Name)
		}
	}
	for _, pair := range f.Root.Entries() {
		name := pair.Key.Text
		if p, ok := byName[name]; ok {
			if reported := f.value(p, pair.Value, message.New("The value of %s", text.Quote(p.Name))); reported != nil {
				reported.Related = []resolve.Place{{Path: declared.path, Span: p.Span, Label: message.New("the parameter")}}
			}
			continue
		}
		if len(all) == 0 || len(declared.Problems) > 0 || name == tree.MergeKey || declared.keys[name] {
			continue
		}
		reported := f.report(pair.Key.Span, rule.Info, rule.ParameterUndeclared,
			message.New("%s is not declared in %s, so %s has no type or text for it.", text.Quote(name), parametersFile, f.reader))
		f.suggest(reported, pair.Key, unset, message.New("Declare it there if users should set it."))
	}
}

// value reports a value that does not suit its parameter's type. The subject starts the sentence.
func (f *sideFile) value(p schema.Parameter, value *tree.Node, subject message.Message) *finding.Finding {
	if p.Takes(value) || value.Salvaged {
		return nil
	}
	var meant string
	bare, _ := tree.StrictYAML(value.Str())
	on, isSwitch := value.Switch()
	switch {
	case p.Type == "string" && value.Kind < tree.List:
		meant = tree.QuoteYAML(value.Text)
	case p.Type == "boolean" && isSwitch:
		meant = strconv.FormatBool(on)
	case p.Type == "number" && bare.Is(tree.Number):
		meant = bare.Text
	}
	advice := message.New("Change the value or the type.")
	var fixes []change.Set
	if meant != "" {
		advice = message.New("Write %s.", text.Excerpt(meant))
		fixes = []change.Set{f.replace(value, meant)}
	}
	problem := message.New("%s is %s, but the parameter's type is %s, and %s does not check that.", subject, value.Kind.Message(), p.Type, f.reader)
	return f.report(value.Span, rule.Warning, rule.ParameterValue, message.Sentences(problem, advice), fixes...)
}
