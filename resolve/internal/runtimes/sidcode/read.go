package sidcode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema"
	"skillsp/schema/rule"
)

func read(r *frontmatter.File) {
	if r.Command {
		readCommand(r)
		return
	}
	r.ReadArguments()
	if r.Fields.Get("user-invocable").IsBool(false) || r.Fields.Get("userInvocable").IsBool(false) {
		r.Own = withoutSlashName{}
	}
	if r.Is("disabled", true) {
		r.Status, r.Reason, r.Notes = driver.Skipped, message.New("disabled is true"), nil
		return
	}
	noteThrows(r)
	readID(r)
	r.Describe(r.Text("description"))
	if when := r.Text("when_to_use"); strings.TrimSpace(when) != "" {
		r.ListedKey, r.ListedText = r.Key("when_to_use"), when
	}
	r.Manual = r.Is(driver.ManualKey, true)
	if r.Manual {
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	}
	r.ReadPaths(r.Items("paths", true))
	r.CheckReachable(r.Manual, r.Is("user-invocable", false))
	checkFork(r)
	checkTools(r)
	readSensitive(r)
}

// noteThrows gives the real effect to the notes on text fields that are not strings: sid-code throws an exception there.
func noteThrows(r *frontmatter.File) {
	scan := message.New("skip this skill, and abort its scan of all skills")
	effects := map[string]message.Message{
		"name": scan, "description": scan, "when_to_use": message.New("fail when it builds the model's list of skills"),
	}
	for name, effect := range effects {
		for i, note := range r.Notes {
			if note.Rule == rule.FieldType && note.Span == r.Doc.ValueSpan(r.Key(name)) && r.Truthy(name) {
				r.Notes[i].Effect = effect
			}
		}
	}
}

func readID(r *frontmatter.File) {
	name := cmp.Or(r.Text("name"), r.Stem)
	r.ID = frontmatter.ReservedToHyphens.Replace(name)
	if !frontmatter.IsKey(r.ID, "-_"+frontmatter.Digits) || strings.ContainsAny(r.ID[:1], "-_") {
		r.Drop("name", r.BadName(name, cmp.Or(frontmatter.NameSyntaxProblem(name), message.New("%s has letters outside a to z", text.Quote(name)))))
	} else if r.Text("name") != "" {
		r.CheckPortableName(name)
	}
}

// checkFork notes the fields that count only in a fork, or never.
func checkFork(r *frontmatter.File) {
	context := r.Text("context")
	mode := map[string]string{"activate": "inline", "delegate": "fork"}[r.Text("mode")]
	if context != "inline" && context != "fork" {
		context = mode
	} else if mode != "" && mode != context {
		r.Ignored("mode", message.New("context: %s overrides it", context), message.New("Keep only context."))
	}
	if context != "fork" && !r.Misreading.Affects("context") && !r.Misreading.Affects("mode") {
		r.IgnoredInline("model", "agent", "max-turns")
		key := r.Key("effort")
		noted := slices.ContainsFunc(r.Notes, func(n driver.Note) bool { return n.Span == r.Doc.ValueSpan(key) })
		if r.Text("effort") != "" && !noted {
			r.NoteOn(key, driver.Note{
				Rule: rule.FieldIgnored, Impact: driver.Remark, Evidence: driver.Inferred, Effect: message.New("ignore %s", key),
				Cause: frontmatter.RunsInline, Advice: frontmatter.ForkAdvice,
			})
		}
	}
	r.Ignored("timeout-mins", message.New("the field is retired and has no effect"), message.New("Remove it."))
}

var (
	strippedTool       = memo.Regexp(`^(Bash|Write|Edit|Bash\(\*\)|Bash\(rm\b.*\))$`)
	likelyStrippedTool = memo.Regexp(`(?i)^(\*|bash|write|edit|bash\(\*?\)|(write|edit)\(\*\)|bash\(.*(\b(sudo|curl|rm)\b|\|).*\))$`)
)

func checkTools(r *frontmatter.File) {
	tools := checkToolRules(r)
	if r.Layer == driver.UserLayer || r.Layer == driver.ManagedLayer {
		return
	}
	for _, tool := range tools {
		note := driver.Note{
			Rule: rule.ToolStripped, Span: tool.Span, Impact: driver.Alters,
			Effect: message.New("strip %s from the allowed tools", text.Excerpt(tool.Text)),
			Cause:  message.New("a project or plugin %s cannot approve such a broad tool for itself", driver.Noun),
			Advice: message.New("Narrow it, as in Bash(git diff*), or remove it."),
		}
		switch {
		case strippedTool().MatchString(tool.Text):
		case likelyStrippedTool().MatchString(tool.Text):
			note.Impact = driver.Advice
			note.Effect = message.New("probably strip %s from the allowed tools", text.Excerpt(tool.Text))
		default:
			continue
		}
		r.NoteOn(r.Key("allowed-tools"), note)
	}
}

func readSensitive(r *frontmatter.File) {
	for _, field := range skillFields {
		kind := r.Kind(field.Name)
		switch {
		case !field.Sensitive || kind == tree.Null:
		case field.Name == "allowed-tools" && len(r.Items(field.Name, true)) == 0:
		case kind == tree.String && r.Text(field.Name) == "", kind == tree.Map && len(r.Fields.Get(field.Name).Entries()) == 0:
		case field.Type&schema.String == 0 && !field.Type.Takes(kind):
		default:
			r.ApprovalKeys = append(r.ApprovalKeys, r.Key(field.Name))
		}
	}
	r.Approval = len(r.ApprovalKeys) > 0
	slices.SortStableFunc(r.ApprovalKeys, func(a, b string) int { return r.Doc.ValueSpan(a).Start - r.Doc.ValueSpan(b).Start })
}
