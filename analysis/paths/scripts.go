package paths

import (
	"path"
	"slices"
	"strings"

	"skillsp/analysis/fences"
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// CheckScripts reports scripts that a runtime which follows tags cannot run,
// needs to have declared, or cannot match with their outputs.
func CheckScripts(s *resolve.Skill) []finding.Finding {
	judges := s.JudgesThat((*resolve.Runtime).FollowsTags)
	if len(judges) == 0 {
		return nil
	}
	findings := slices.Concat(unrunnableScripts(s), undeclaredScripts(s), scriptOutputs(s))
	for i := range findings {
		findings[i].Path = s.Path
		findings[i].Runtimes = judges
	}
	return findings
}

func unrunnableScripts(s *resolve.Skill) []finding.Finding {
	var findings []finding.Finding
	seen := map[string]bool{}
	for _, ref := range s.Doc.Body().References {
		if !isRun(ref) {
			continue
		}
		found := Locate(s, s.Path, ref)
		if found.Kind != files.Regular || skill.IsScript(found.Path) || seen[found.Path] || !files.Within(found.Base, found.Path) {
			continue
		}
		seen[found.Path] = true
		findings = append(findings, finding.Finding{
			Span: ref.Span, Severity: rule.Warning, Rule: rule.ScriptUnrunnable,
			Message: message.New("%s refuses to run %s: it runs only .py and .sh files. Start it from a shell script.", tagFollowers(s), Shorten(ref.Path)),
		})
	}
	return findings
}

// isEntryPoint reports whether a bundled script is meant to be run, unlike the modules and tests next to it.
func isEntryPoint(script string, bundle []string) bool {
	dir, name := path.Split(script)
	return strings.HasPrefix(script, "scripts/") && skill.IsScript(name) && name[0] != '_' && !strings.HasPrefix(name, "test_") &&
		(dir == "scripts/" || !slices.Contains(bundle, dir+"__init__.py"))
}

func undeclaredScripts(s *resolve.Skill) []finding.Finding {
	declared := map[string]bool{}
	called := map[string]bool{}
	named := map[string]text.Span{}
	guesses := 0
	for _, ref := range s.Doc.Body().References {
		found := Locate(s, s.Path, ref)
		rel, inside := files.Below(s.Dir, found.Path)
		_, seen := named[rel]
		switch {
		case !inside:
		case ref.Form == skill.InScriptTag && found.Kind == files.Missing:
			// A misspelt tag has its own finding.
			guesses++
			if guesses <= maxGuesses {
				declared[nearestFile(s, s.Dir, found)] = true
			}
		case ref.Form == skill.InScriptTag:
			declared[rel] = true
		case !seen:
			named[rel] = ref.Span
		}
		called[rel] = called[rel] || ref.Form == skill.InScriptCall
	}
	var scripts []string
	var span text.Span
	bundle := bundled(s, s.Dir)
	for _, script := range bundle {
		if !declared[script] && (isEntryPoint(script, bundle) || called[script] && skill.IsScript(script)) {
			scripts = append(scripts, script)
			if at, ok := named[script]; ok && (span.Empty() || at.Start < span.Start) {
				span = at
			}
		}
	}
	if len(scripts) == 0 {
		return nil
	}
	if span.Empty() {
		span = s.Doc.Front.Opening
	}

	problem := message.New("%s is not declared.", scripts[0])
	title := message.New("Declare %s", scripts[0])
	if len(scripts) > 1 {
		problem = message.New("%s are not declared.", listScripts(scripts))
		title = message.New("Declare %s", message.Count(len(scripts), "script"))
	}
	effect := message.New("%s runs a script anyway, but its guide asks for a <use_script> tag for each.", tagFollowers(s))
	return []finding.Finding{{
		Span: span, Severity: rule.Info, Rule: rule.ScriptUndeclared,
		Message: message.Sentences(problem, effect),
		Fixes:   []change.Set{change.Guess(title, s.Path, declaration(s.Doc, scripts))},
	}}
}

// listScripts names the first scripts, and counts the rest if there are several.
func listScripts(scripts []string) message.Message {
	const maxNamed = 3
	if more := len(scripts) - maxNamed; more > 1 {
		return message.New("%s and %s more scripts", message.Series(scripts[:maxNamed]), message.Number(more))
	}
	return message.And(scripts)
}

// declaration adds tags after the last one of their kind, else at the end of
// the body, or before a fence that never closes.
func declaration(doc *skill.Document, scripts []string) text.Edit {
	src := doc.Text
	eol := text.EOL(doc.Text)
	body := doc.Body()
	at := len(src)
	gap := eol
	if fence, open := fences.Unclosed(doc); open {
		at = text.LineAt(src, fence.Opening.Start).Start
	}
	for _, tag := range body.Tags {
		if tag.Name == "use_script" {
			at = text.NextLine(src, tag.Span.End)
			gap = ""
		}
	}
	if !strings.HasSuffix(src[:at], "\n") {
		gap += eol
	}
	var tags strings.Builder
	for _, script := range scripts {
		tags.WriteString(`<use_script path="` + script + `" />` + eol)
	}
	return text.Edit{Span: text.At(at), New: gap + tags.String()}
}

// scriptOutputs checks the keys of script_outputs. The runtime compares them exactly with the plain path of the
// script that ran.
func scriptOutputs(s *resolve.Skill) []finding.Finding {
	var findings []finding.Finding
	for _, pair := range s.Doc.Front.Root.Get("script_outputs").Entries() {
		key := pair.Key.Text
		found := Descend(s.View, s.Dir, strings.TrimLeft(slashed(key), "/"))
		meant, inside := files.Below(s.Dir, found.Path)
		exists := inside && found.Kind == files.Regular
		if exists && meant == key || found.Unreadable {
			continue
		}
		cause := message.New("%s is not the plain path of a script", Shorten(key))
		advice := message.New("Write %s.", Shorten(meant))
		if !exists {
			cause = message.New("%s is not a file of this skill", Shorten(key))
			advice = message.New("Correct the path, or remove the entry.")
			meant = ""
			if inside && found.Kind == files.Missing && len(findings) < maxGuesses {
				meant = nearestFile(s, s.Dir, found)
			}
			if meant != "" {
				advice = message.New("Did you mean %s?", Shorten(meant))
			}
		}
		f := finding.Finding{
			Span: pair.Key.Span, Severity: rule.Warning, Rule: rule.ScriptOutputUnmatched,
			Message: message.Sentences(message.New("%s offers no downloads for this entry: %s.", tagFollowers(s), cause), advice),
		}
		if meant != "" {
			fix := change.Guess(message.New("Change to %s", Shorten(meant)), s.Path, text.Edit{Span: pair.Key.Span, New: tree.QuoteYAML(meant)})
			if pair.Key.Style == tree.Plain && !strings.ContainsAny(meant, ":#") {
				fix.Edits[0].New = meant
			}
			_, taken := s.Doc.Front.Root.Get("script_outputs").Pair(meant)
			fix.Safe = exists && !found.Ambiguous && !taken
			f.Fixes = []change.Set{fix}
		}
		findings = append(findings, f)
	}
	return findings
}
