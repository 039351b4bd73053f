package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

const (
	copilotMostBytes       = 1 << 20
	copilotMostDescription = 1024
)

func readCopilot(r *reading) {
	if size := len(r.doc.Text); size > copilotMostBytes {
		r.drop("", Note{
			Kind: "file-unreadable", Span: r.doc.Anchor(), Advice: "Move the details into files beside it.",
			Cause: "the file has " + text.Number(size) + " bytes, and the limit is " + text.Number(copilotMostBytes),
		})
	}
	readCopilotID(r)
	if r.describe(r.text("description")); r.fields.Get("description") == nil {
		_, body, _ := splitForCopilot(r.doc.Text)
		r.describe(copilotOpening(body))
	}
	tools := r.fields.Get("allowed-tools").Elements()
	if i := slices.IndexFunc(tools, func(tool *tree.Node) bool { return tool.Kind != tree.String }); i >= 0 {
		r.drop("allowed-tools", Note{
			Kind: "field-type", Cause: "an item of allowed-tools is " + tools[i].Kind.String() + ", not a string", Advice: "Put it in quotes.",
		})
	}
	manual := r.is(manualKey, true)
	if manual {
		r.set(Hidden, manualOnly)
	}
	r.checkReachable(manual, r.is("user-invocable", false))
}

func readCopilotID(r *reading) {
	name, named := r.stem, r.fields.Get("name") != nil
	if named {
		if r.kind("name") != tree.String {
			return // its type has cost the skill already
		}
		name = strings.TrimSpace(r.text("name"))
	}
	switch {
	case name == "":
		r.drop("name", r.missing("name"))
	case !isKey(name, "-_.: "+digits) || !isKey(name[:1], digits):
		r.drop("name", r.badName(name, copilotNameFault(name)))
	case len(name) <= maxNameLength:
		if r.id = strings.Join(strings.Fields(name), "-"); named {
			r.checkPortableName(name)
		}
	case !named:
		r.drop("name", r.badName(name, text.Quote(name)+" is longer than 64 characters"))
	}
}

func copilotNameFault(name string) string {
	for _, letter := range name {
		if !isKey(string(letter), "-_.: "+digits) {
			return text.Quote(name) + " has the character " + text.Quote(string(letter))
		}
	}
	return text.Quote(name) + " does not start with a letter or a digit"
}

// copilotOpening stands in for a missing description.
func copilotOpening(body string) string {
	var lines []string
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if lines = append(lines, line); len(lines) == 3 {
				break
			}
		}
	}
	return text.UTF16.Cut(strings.Join(lines, " "), copilotMostDescription)
}
