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

var reader = &frontmatter.Reader{Parse: parse, IgnoresFalsy: true, Prefers: prefers, Interpret: read}

// traits is what a summary keeps for sid-code's merge and settings. Most skills have none.
type traits struct {
	noSlashName bool        // the user may not call it
	throwsOn    string      // the key whose value makes sid-code throw an exception
	agent       driver.Item // the subagent type of its fork, unless that is built in
}

func traitsOf(summary *driver.Summary) traits {
	own, _ := summary.Own.(traits)
	return own
}

func readFile(r *driver.Reading) {
	reader.Read(r)
	withholdThrow(r)
}

// breaksSkill reports whether an edit makes a value throw, as one may that the fallback parser read as a string, or
// makes sid-code misread a field, as it may the one that becomes the last with CRLF.
func breaksSkill(before, after *driver.Reading) bool {
	if traitsOf(&after.Summary).throwsOn != "" && traitsOf(&before.Summary).throwsOn == "" && before.Status != driver.Skipped {
		return true
	}
	isNew := func(key string) bool { return !before.Misreading.Rejected && !before.Misreading.Affects(key) }
	return slices.ContainsFunc(slices.Concat(after.Misreading.Lost, after.Misreading.Changed), isNew)
}

// prefers chooses among the spellings of a field.
func prefers(field *schema.Field, value *tree.Node) bool {
	switch field.Type {
	case schema.Number:
		return value.Is(tree.Number)
	case schema.Boolean:
		return value.IsBool(field.Default == "false")
	default:
		return value.Kind != tree.Null
	}
}

func read(r *frontmatter.File) {
	var own traits
	switch {
	case r.Command:
		own = readCommand(r)
	case r.Is("disabled", true):
		r.Status, r.Reason, r.Notes = driver.Skipped, message.New("disabled is true"), nil
	default:
		own = readSkill(r)
	}
	if own != (traits{}) {
		r.Own = own
	}
}

func readSkill(r *frontmatter.File) (own traits) {
	readArguments(r)
	hasID := readID(r)
	own.throwsOn = throwingKey(r, hasID)
	r.Describe(r.Text("description"))
	readWhenToUse(r)
	r.Manual = r.Is(driver.ManualKey, true)
	if r.Manual {
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	}
	r.ReadPaths(r.PlainItems("paths"))
	own.noSlashName = r.Is("user-invocable", false)
	r.CheckReachable(r.Manual, own.noSlashName)
	if checkFork(r) {
		own.agent = readAgent(r)
		noteFailingFork(r, "agent", "effort")
		r.NoteNeededHistory()
	}
	checkTools(r)
	readSensitive(r)
	return own
}

func readWhenToUse(r *frontmatter.File) {
	key, when := r.Key("when_to_use"), r.Text("when_to_use")
	if when == "" {
		return
	}
	r.ListedKey, r.ListedText = key, when
	if strings.TrimSpace(when) == "" {
		r.NoteKey(key, driver.Note{
			Rule: rule.FieldValue, Impact: driver.Alters, Effect: message.New("list this skill without any text"),
			Cause: message.New("%s replaces the description, and has only white space", key), Advice: message.New("Fill it in, or remove it."),
		})
	}
}

// readID reports whether the ID is valid.
func readID(r *frontmatter.File) bool {
	name := cmp.Or(r.Text("name"), r.Stem)
	r.ID = frontmatter.ReservedToHyphens.Replace(name)
	if !frontmatter.IsKey(r.ID, "-_"+frontmatter.Digits) || strings.ContainsAny(r.ID[:1], "-_") {
		r.Drop("name", r.BadName(name, cmp.Or(frontmatter.NameSyntaxProblem(name), message.New("%s has letters outside a to z", text.Quote(name)))))
		return false
	}
	if r.Text("name") != "" {
		r.CheckPortableName(name)
	}
	return true
}

// checkFork notes the fields that count only in a fork, or never. It reports whether the skill runs in a fork.
func checkFork(r *frontmatter.File) bool {
	context := r.Text("context")
	mode := map[string]string{"activate": "inline", "delegate": "fork"}[r.Text("mode")]
	if (context == "inline" || context == "fork") && mode != "" && mode != context {
		r.Ignored("mode", message.New("context: %s overrides it", context), message.New("Keep only context."))
	}
	inFork := runsInFork(r.Fields)
	if !inFork && !r.Misreading.Affects("context") && !r.Misreading.Affects("mode") {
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
	return inFork
}

// noteFailingFork gives the real effect to the notes on fields that a fork needs as strings.
func noteFailingFork(r *frontmatter.File, keys ...string) {
	for _, key := range keys {
		for i, note := range r.Notes {
			if note.Rule == rule.FieldType && note.Span == r.Doc.ValueSpan(key) && r.Truthy(key) {
				r.Notes[i].Effect = message.New("fail each call of this %s", driver.Noun)
			}
		}
	}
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
