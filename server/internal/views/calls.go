package views

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/server/internal/describe"
)

// argumentTip explains an option or a subcommand of a called script.
func argumentTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	c, ok := xref.ArgumentAt(snapshot, path, offset)
	if !ok {
		return Tip{}, false
	}
	if option := c.Option(); option != nil {
		return Tip{c.Word, describe.Argument(option)}, true
	}
	if sub := c.Subcommand(); sub != nil {
		return Tip{c.Word, describe.Usage(c.Script.Path, append(slices.Clip(c.Commands), sub))}, true
	}
	return Tip{}, false
}

// withUsage puts a script's usage before another tip at its path, which may be empty.
func withUsage(script xref.CalledScript, tip Tip) Tip {
	markdown := describe.Usage(script.Path, []*usage.Command{script.Program})
	if tip.Markdown != "" {
		markdown = describe.Paragraphs(markdown, tip.Markdown)
	}
	return Tip{script.Span, markdown}
}

// Signature is the synopsis of a called script, or of its subcommand.
type Signature struct {
	Label      string // plain text
	Markdown   string
	Parameters []SignatureParameter
	Active     int // the index of the parameter at the cursor, or their number if there is none
}

// SignatureParameter is an argument in a Signature, or the choice of a subcommand.
type SignatureParameter struct {
	Span     text.Span // in the label
	Markdown string
}

// SignatureAt returns the synopsis of the script that is called at an offset.
func SignatureAt(snapshot *workspace.Snapshot, path string, offset int) (Signature, bool) {
	c, ok := xref.ArgumentAt(snapshot, path, offset)
	if !ok {
		return Signature{}, false
	}
	line, parts := usage.Synopsis(filepath.Base(c.Script.Path), c.Commands)
	signature := Signature{Markdown: describe.Help(c.Command().Help), Active: len(parts)}
	// Escapes change the length, so the label is made piece by piece.
	var label strings.Builder
	done := 0
	for i, part := range parts {
		label.WriteString(text.Printable(line[done:part.Span.Start]))
		start := label.Len()
		label.WriteString(text.Printable(part.Span.In(line)))
		done = part.Span.End
		parameter := SignatureParameter{Span: text.Span{Start: start, End: label.Len()}}
		if part.Argument != nil {
			parameter.Markdown = describe.Help(part.Argument.Help)
		}
		signature.Parameters = append(signature.Parameters, parameter)
		if isActive(c, part) {
			signature.Active = i
		}
	}
	signature.Label = label.String() + text.Printable(line[done:])
	return signature, true
}

func isActive(c xref.ArgumentCursor, part usage.Part) bool {
	if strings.HasPrefix(c.Text, "-") && !c.OnlyValue {
		return part.Argument != nil && part.Argument == c.Option()
	}
	return part.Argument == c.Argument && (c.Argument != nil || c.AllowsSubcommand())
}
