package calls

import (
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/script"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// startFailures returns the reasons why a called script stops before it reads its arguments. They do not name the
// call, so that all callers report the same finding.
func startFailures(view *files.View, call Call) (found []finding.Occurrence) {
	switch script.LanguageOf(view, call.Script) {
	case script.Python:
		return pythonFailures(view, call)
	case script.Shell:
		if script.Usage(view, call.Script) != nil {
			return nil // it has been parsed
		}
		if failure := script.ShellError(view.Read(call.Script)); failure != nil {
			found = append(found, finding.Occurrence{Finding: finding.Finding{
				Path: call.Script, Span: failure.Span, Severity: rule.Warning, Rule: rule.ScriptSyntax,
				Message: message.New("Bash stops here with a syntax error: %s.", failure.Cause),
			}})
		}
	}
	return found
}

func pythonFailures(view *files.View, call Call) (found []finding.Occurrence) {
	file := view.Read(call.Script)
	switch module := script.Module(file); {
	case module.Error != nil && !module.Error.OverLimit:
		found = append(found, finding.Occurrence{Finding: syntaxError(call.Script, module.Error)})
	case module.Error == nil && !call.AsModule:
		for _, missing := range script.MissingImports(view, call.Script, module) {
			found = append(found, finding.Occurrence{Finding: missingImport(call.Script, file.Text, missing)})
		}
	}
	return found
}

func syntaxError(path string, failure *python.Error) finding.Finding {
	f := finding.Finding{
		Path: path, Span: failure.Span, Severity: rule.Warning, Rule: rule.ScriptSyntax,
		Message: message.New("Python cannot compile this script, so every call of it fails: %s.", failure.Cause),
	}
	if failure.Twin != "" {
		f.Fixes = []change.Set{change.Guess(message.New("Change to %s", text.Quote(failure.Twin)), path, text.Edit{Span: f.Span, New: failure.Twin})}
	}
	return f
}

func missingImport(path, src string, missing script.MissingImport) finding.Finding {
	f := finding.Finding{Path: path, Span: missing.Span, Severity: rule.Warning, Rule: rule.ScriptImport}
	if missing.Relative {
		f.Message = message.New("A script that is run by its path is in no package, so this relative import fails on every call. Use an absolute import, or run the script with python -m.")
		return f
	}
	advice := message.New("Add the module, or correct the import.")
	if missing.Nearest != "" {
		advice = message.New("Did you mean %s?", text.Excerpt(missing.Nearest))
		if missing.Span.In(src) == missing.Name && plainName().MatchString(missing.Nearest) {
			f.Fixes = []change.Set{change.Replacement(path, f.Span, missing.Nearest)}
		}
	}
	problem := message.New("The package %s beside this script has no module %s, so every call of the script fails.",
		text.Excerpt(missing.Package), text.Excerpt(missing.Name))
	f.Message = message.Sentences(problem, advice)
	return f
}
