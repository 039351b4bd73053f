package install

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file reports the slash commands that a README offers, and that the user cannot type. A name with a
// plugin's prefix that leads nowhere is left to the check of references.

var (
	hasSlashCommand = memo.Regexp("(?m)(?:^[ \t>]*|`)/[a-z][\\w:-]*(?:[ `\r]|$)")
	installsByName  = memo.Regexp(`^/(?:(?:install|add|load|import)(?:[-_ ](?:skills?|plugins?))?|(?:skills?|plugins?)[-_ ](?:install|add|import))(?: |$)`)
	saysModelOnly   = memo.Regexp(`(?i)user-invo[ck]able|internal|auto(?:matic|-)|background|hidden|not (?:\w+ )?(?:directly|invoked|user)|自动|内部`)
)

// slashCommandsIn returns the words after a slash that are certainly commands.
func slashCommandsIn(doc *skill.Document) []skill.IDMention {
	if !hasSlashCommand().MatchString(doc.Text) {
		return nil
	}
	return slices.DeleteFunc(resolve.Capped(doc.IDMentions()), func(m skill.IDMention) bool {
		return m.Sigil != "/" || doc.Certainty(m, "/") != skill.Certain
	})
}

func (r *readme) checkSlashCommands(commands []skill.IDMention) {
	if len(commands) == 0 {
		return
	}
	byName := r.skillsByName()
	var unknown []skill.IDMention
	known := map[string]bool{}
	for _, m := range commands {
		name := m.ID[strings.LastIndexByte(m.ID, ':')+1:]
		if skills := byName[name]; skills != nil {
			known[name] = true
			r.checkHidden(m, name, skills)
		} else if name == m.ID && !isBuiltIn(name) && !r.checkInstalling(m) {
			unknown = append(unknown, m)
		}
	}
	r.checkStale(unknown, known, byName)
}

// skillsByName has each skill under its name and under its folder's.
func (r *readme) skillsByName() map[string][]string {
	byName := map[string][]string{}
	for _, file := range r.Skills() {
		for _, name := range slices.Compact([]string{filepath.Base(files.Parent(file)), resolve.WrittenName(r.view, file)}) {
			byName[name] = append(byName[name], file)
		}
	}
	return byName
}

// hasCommandFile reports whether the repository has a command, or a similar file, with a name.
func (r *readme) hasCommandFile(name string) bool {
	return slices.ContainsFunc(r.Prompts(), func(path string) bool {
		stem, _, _ := strings.Cut(filepath.Base(path), ".")
		return stem == name && filepath.Base(files.Parent(path)) != "agents"
	})
}

// checkHidden reports a command of a skill that only the model can call. All the skills with its name must be so.
func (r *readme) checkHidden(m skill.IDMention, name string, skills []string) {
	f := finding.Finding{Path: r.path, Span: m.Span, Severity: rule.Warning, Rule: rule.SlashUnavailable, Mistake: "only for the model"}
	prefix, _, isPrefixed := strings.Cut(m.ID, ":")
	for _, file := range skills {
		if !files.Summary(r.view, file, files.Any, mayLackCommand) {
			return
		}
		runtime, key, at, hidden := r.withoutCommand(file)
		if !hidden {
			return
		}
		if callables, ok := r.site.Callables(runtime, r.path); isPrefixed && (!ok || len(callables.Plugins(prefix)) == 0) {
			return
		}
		f.Runtimes = []string{runtime.Name}
		f.Related = []resolve.Place{{Path: file, Span: at, Label: message.New("removes the slash command")}}
		f.Message = message.New("%s has no command /%s: %s (%s) lets only the model call this skill. Remove that field, or do not offer the command.",
			runtime.Actor(), text.Excerpt(m.ID), key, r.site.Where(file, at))
	}
	line := text.LineAt(r.doc.Text, m.Span.Start)
	_, lead := r.doc.ListAround(m.Span, 2000)
	context := strings.Join([]string{line.In(r.doc.Text), lead, r.doc.TitleAbove(m.Span)}, "\n")
	if !saysModelOnly().MatchString(context) && !r.hasCommandFile(name) && !IsOnlyShown(r.doc, r.path, m.Span) {
		f.Shared = finding.Digest([2]string{r.Root, f.Mistake})
		r.findings = append(r.findings, f)
	}
}

type lacksCommand bool

// mayLackCommand is a quick test that saves reading most skills again.
func mayLackCommand(file *files.File) lacksCommand {
	return lacksCommand(strings.Contains(strings.ToLower(file.Text), "invocable"))
}

// withoutCommand returns the first runtime that judges a skill and gives it no slash command. For a skill in
// the open format, that is the first such runtime that the README names.
func (r *readme) withoutCommand(file string) (runtime *resolve.Runtime, key string, at text.Span, ok bool) {
	judged := r.Judged(file)
	if judged == nil {
		return nil, "", at, false
	}
	named := slices.DeleteFunc(slices.Clone(r.Runtimes), func(runtime *resolve.Runtime) bool { return !runtime.IsNamedIn(r.doc.Text) })
	verdicts := judged.Verdicts
	if len(named) > 0 {
		verdicts = slices.Concat(verdicts, judged.Site.Judge(file, named).Verdicts)
	}
	for _, v := range verdicts {
		if key, at, ok = v.WithoutCommand(); ok {
			return v.Runtime, key, at, true
		}
	}
	return nil, "", at, false
}

func isBuiltIn(name string) bool {
	return slices.ContainsFunc(resolve.Runtimes(), func(runtime *resolve.Runtime) bool { return runtime.HasCommand(name) })
}

// checkStale reports the unknown commands in a list of the repository's own. It is an info, as another plugin may supply them.
func (r *readme) checkStale(unknown []skill.IDMention, known map[string]bool, byName map[string][]string) {
	const maxSkills, reach = 300, 2000
	if len(known) < 2 || len(r.Skills()) > maxSkills {
		return
	}
	for _, m := range unknown {
		list, _ := r.doc.ListAround(m.Span, reach)
		opensItem := strings.Trim(r.doc.Text[text.LineAt(r.doc.Text, m.Span.Start).Start:m.Span.Start], " \t-*|`[/") == ""
		neighbours := 0
		for name := range known {
			if strings.Contains(list.In(r.doc.Text), "/"+name) {
				neighbours++
			}
		}
		// Some runtimes write a hyphen as an underscore.
		if !opensItem || neighbours < 2 || byName[strings.ReplaceAll(m.ID, "_", "-")] != nil || isPlaceholder(m.ID) {
			continue
		}
		if r.hasCommandFile(m.ID) || IsOnlyShown(r.doc, r.path, m.Span) || r.isInSkillText("/"+m.ID) {
			continue
		}
		r.findings = append(r.findings, finding.Finding{
			Path: r.path, Span: m.Span, Severity: rule.Info, Rule: rule.SlashUnavailable, Mistake: "stale", Shared: finding.Digest([2]string{r.Root, "stale"}),
			Message: message.New("The repository has no skill or command %s, unlike the others in this list. Correct the name, or remove it.", text.Excerpt(m.ID)),
		})
	}
}

// hasText is the summary of a file that says whether it contains some words.
type hasText struct {
	words string
	found bool
}

// isInSkillText reports whether some skill has a command in its text, and so may answer to it.
func (r *readme) isInSkillText(command string) bool {
	return slices.ContainsFunc(r.Skills(), func(path string) bool {
		return files.Summary(r.view, path, func(known hasText) bool { return known.words == command }, func(file *files.File) hasText {
			return hasText{command, strings.Contains(file.Text, command)}
		}).found
	})
}

// checkInstalling reports a command that is to install this repository, and returns false for any other.
func (r *readme) checkInstalling(m skill.IDMention) bool {
	line := text.Span{Start: m.Span.Start - len("/"), End: text.LineAt(r.doc.Text, m.Span.Start).End}.In(r.doc.Text)
	line, _, _ = strings.Cut(strings.TrimSpace(line), "`")
	verb := installsByName().FindString(line)
	if verb == "" || verb == line || r.hasCommandFile(m.ID) || IsOnlyShown(r.doc, r.path, m.Span) {
		return false
	}
	runtime := resolve.PluginFormat()
	if !runtime.IsNamedIn(r.doc.Text) || !slices.Contains(r.Runtimes, runtime) || IsForAnother(r.doc, m.Span, runtime) {
		return false
	}
	// Another plugin may supply a command, unless the README has just told the user to install this one with it.
	severity := rule.Info
	if argument := strings.Fields(line[len(verb):]); len(argument) > 0 && r.meansThisRepository(argument[0]) {
		severity = rule.Warning
	}
	r.findings = append(r.findings, finding.Finding{
		Path: r.path, Span: m.Span, Severity: severity, Rule: rule.SlashUnavailable, Runtimes: []string{runtime.Name},
		Mistake: "unknown " + m.ID, Shared: finding.Digest([2]string{r.Root, m.ID}),
		Message: message.New("%s has no command %s, and neither has this repository. Tell users to copy the skill's folder, or to use an installer or a marketplace.",
			runtime.Actor(), text.Excerpt(strings.TrimSpace(verb))),
	})
	return true
}

func (r *readme) meansThisRepository(word string) bool {
	a, isAddress := addressOf(strings.TrimPrefix(word, "github:"))
	local := filepath.Join(r.Root, word)
	return isAddress && r.isOurs(a) || files.Within(r.Root, local) && r.view.Exists(local) || r.isRepositoryName(filepath.Base(word))
}
