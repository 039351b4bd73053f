package calls

import (
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/schema/rule"
)

// scriptFaults returns the reasons why a called script stops before it reads its arguments.
func scriptFaults(view *files.View, call Call) (found []finding.Occurrence) {
	if script.LanguageOf(view, call.Script) != script.Python {
		return nil
	}
	module := script.Module(view.Read(call.Script))
	if failure := module.Error; failure != nil && !failure.OverLimit {
		f := finding.Finding{
			Path: call.Script, Span: failure.Span, Severity: rule.Warning, Rule: rule.ScriptSyntax,
			Message: message.New("Python cannot compile this script, so every call of it fails: %s.", failure.Cause),
		}
		found = append(found, finding.Occurrence{Finding: f})
	}
	return found
}
