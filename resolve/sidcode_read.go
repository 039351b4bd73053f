package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

func readSidCode(r *reading) {
	if r.is("disabled", true) {
		r.status, r.reason, r.notes = Skipped, "disabled is true", nil
		return
	}
	readSidCodeID(r)
	r.describe(r.text("description"))
	if when := r.text("when_to_use"); strings.TrimSpace(when) != "" {
		r.summaryKey, r.summary = r.key("when_to_use"), when
	}
	manual := r.is(manualKey, true)
	if manual {
		r.set(Hidden, manualOnly)
	}
	r.readGates(r.items("paths", true))
	r.checkReachable(manual, r.is("user-invocable", false))
	checkSidCodeFork(r)
	checkSidCodeTools(r)
	readSidCodeSensitive(r)
}

func readSidCodeID(r *reading) {
	name := cmp.Or(r.text("name"), r.stem)
	r.id = reserved.Replace(name)
	if !isKey(r.id, "-_"+digits) || strings.ContainsAny(r.id[:1], "-_") {
		r.drop("name", r.badName(name, cmp.Or(nameFault(name), text.Quote(name)+" has letters outside a to z")))
	} else if r.text("name") != "" {
		r.checkPortableName(name)
	}
}

// checkSidCodeFork notes the fields that count only in a fork, or never.
func checkSidCodeFork(r *reading) {
	context, mode := r.text("context"), map[string]string{"activate": "inline", "delegate": "fork"}[r.text("mode")]
	if context != "inline" && context != "fork" {
		context = mode
	} else if mode != "" && mode != context {
		r.ignored("mode", "context: "+context+" overrides it", "Keep only context.")
	}
	if context != "fork" && !r.harm.hit("context") && !r.harm.hit("mode") {
		for _, name := range []string{"model", "agent", "max-turns"} {
			r.ignored(name, "it counts only in a fork, and this skill runs inline", "Remove it, or set context: fork.")
		}
	}
	r.ignored("timeout-mins", "the field is retired and has no effect", "Remove it.")
}

var (
	strippedTool       = regexp.MustCompile(`^(Bash|Write|Edit|Bash\(\*\)|Bash\(rm\b.*\))$`)
	likelyStrippedTool = regexp.MustCompile(`(?i)^(\*|bash|write|edit|bash\(\*?\)|(write|edit)\(\*\)|bash\(.*(\b(sudo|curl|rm)\b|\|).*\))$`)
)

func checkSidCodeTools(r *reading) {
	if r.layer == userLayer || r.layer == managedLayer {
		return
	}
	for _, tool := range r.items("allowed-tools", true) {
		note := Note{
			Kind: "tool-stripped", Span: tool.span, Impact: Alters, Effect: "strip " + text.Excerpt(tool.text) + " from the allowed tools",
			Cause: "a project or plugin skill cannot approve so broad a tool for itself", Advice: "Narrow it, as in Bash(git diff*), or remove it.",
		}
		switch {
		case strippedTool.MatchString(tool.text):
		case likelyStrippedTool.MatchString(tool.text):
			note.Impact, note.Effect = Advice, "probably "+note.Effect
		default:
			continue
		}
		r.noteOn(r.key("allowed-tools"), note)
	}
}

func readSidCodeSensitive(r *reading) {
	for _, field := range schema.Fields(r.runtime.Name) {
		kind := r.kind(field.Name)
		switch {
		case !field.Sensitive || kind == tree.Null:
		case field.Name == "allowed-tools" && len(r.items(field.Name, true)) == 0:
		case field.Type&schema.String == 0 && !field.Type.Takes(kind):
		default:
			r.sensitive = append(r.sensitive, r.key(field.Name))
		}
	}
	r.approval = len(r.sensitive) > 0
	slices.SortStableFunc(r.sensitive, func(a, b string) int { return r.doc.ValueSpan(a).Start - r.doc.ValueSpan(b).Start })
}
