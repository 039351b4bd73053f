package analysis

import (
	"unicode/utf8"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema/rule"
)

// joinEncodingErrors replaces the findings on text that is not UTF-8 with one finding for each file. That finding
// names the encoding as the cause, instead of its consequences, such as a path that does not exist. It takes the
// highest severity of those that it replaces.
func joinEncodingErrors(view *files.View, findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	garbled := map[string][]finding.Finding{} // by file
	for _, f := range findings {
		if isPlain(view, f.Path) {
			kept = append(kept, f)
			continue
		}
		src := view.Read(f.Path).Text
		marksInvalidText := f.Span.End <= len(src) && !utf8.ValidString(f.Span.In(src)) && !utf8.ValidString(src)
		if marksInvalidText {
			garbled[f.Path] = append(garbled[f.Path], f)
		} else {
			kept = append(kept, f)
		}
	}
	for path, all := range garbled {
		p, _ := tree.NotUTF8(view.Read(path).Text)
		cause := finding.Finding{Path: path, Span: p.Span, Rule: rule.FileEncoding}
		cause.Message = message.Sentences(message.New("skillsp cannot check this text: %s.", p.Cause), p.Advice)
		worst := rule.Hint
		for _, f := range all {
			worst = min(worst, f.Severity)
			if f.Span == p.Span || p.Span.Empty() && f.Rule == rule.FileEncoding {
				cause = f // the file's reader has already named the cause
			}
		}
		cause.Severity = worst
		kept = append(kept, cause)
	}
	return kept
}
