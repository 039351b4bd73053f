package sidcode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/rule"
)

var commandFiles = layout(true)

var parts = []driver.PartReader{
	{
		Kind: driver.Command, Fields: commandFields, Variables: commandVariables,
		Match: func(s *driver.Setup, path string) (string, bool) {
			read, own := readsCommand(s, path)
			return "", read && own
		},
	},
	{
		Kind: driver.Command, Fields: commandFields, Variables: commandVariables, Borrowed: true,
		Match: func(s *driver.Setup, path string) (string, bool) {
			read, own := readsCommand(s, path)
			return "", read && !own
		},
	},
}

// readsCommand reports whether a file is in a folder of commands, and whether it is meant for
// sid-code. A command in .claude is meant for sid-code too if there is a .sid-code next to that folder.
func readsCommand(s *driver.Setup, path string) (read, own bool) {
	slashed := filepath.ToSlash(path)
	if !strings.HasSuffix(path, ".md") || !strings.Contains(slashed, "/commands/") {
		return false, false
	}
	in := func(dir string) bool { return dir != "" && files.Within(files.Child(dir, "commands"), path) }
	switch at := strings.LastIndex(slashed, "/.claude/commands/"); {
	case strings.Contains(slashed, "/.sid-code/commands/"):
		return true, true
	case in(claudeDir(s)):
		return true, false
	case at >= 0:
		return true, s.View.IsFolder(files.Child(filepath.Clean(path[:at+1]), ".sid-code"))
	default:
		return in(homeDir(s)), true
	}
}

func addCommands(s *driver.Setup, policy *policy) {
	add := func(layer driver.Layer, dir string) {
		src := s.AddSource(layer, dir, "commands")
		src.Shape, src.Exclusion = commandFiles, policy.commandLock
	}
	add(driver.UserLayer, claudeDir(s))
	add(driver.UserLayer, homeDir(s))
	for _, dir := range folders.ChainBelowHome(s.Machine) {
		add(driver.ProjectLayer, driver.Under(dir, ".claude"))
		add(driver.ProjectLayer, driver.Under(dir, ".sid-code"))
	}
}

// coreNames are the names that no command may have. A skill may have them.
var coreNames = []string{
	"help", "h", "?", "exit", "quit", "q", "clear", "compact", "cost", "config",
	"model", "m", "undo", "memory", "mem", "sessions", "rewind", "stats", "init", "mcp",
}

func readCommand(r *frontmatter.File) {
	if slices.Contains(coreNames, r.Stem) {
		r.Drop("", driver.Note{
			Rule: rule.NameInvalid, Span: r.Doc.Anchor(), Evidence: driver.Inferred,
			Cause: message.New("/%s is one of the core commands", r.Stem), Advice: message.New("Rename the file."),
		})
		return
	}
	r.Describe(r.Text("description"))
	r.Lower(driver.Hidden, message.New("it is a command, which only the user calls"))
	if name := r.Text("name"); name != "" && name != r.Stem {
		r.NoteUnread("name", driver.Note{Impact: driver.Advice, Cause: message.New("a command is called by its path, here /%s", r.Stem), Advice: message.New("Remove it, or rename the file.")})
	}
	r.NoteUnread("paths", driver.Note{Impact: driver.Alters, Evidence: driver.Inferred, Cause: message.New("only a skill can wait for files"), Advice: message.New("Remove it, or make this a skill.")})
	checkCommandFork(r)
	checkTools(r)
	if r.IsReadme() {
		r.NoteReadme(message.New("a command"))
	}
}

// checkCommandFork differs from the check of a skill: in a command, setting model is enough to run it in a fork.
func checkCommandFork(r *frontmatter.File) {
	switch context := r.Text("context"); {
	case context == "fork" || r.Misreading.Hit("context"):
	case context != "inline" && r.Text("model") != "":
		r.NoteOn("model", driver.Note{
			Rule: rule.FieldMissing, Span: r.KeySpan("model"), Impact: driver.Advice, Effect: message.New("run this command in a fork, without the chat history, and warn"),
			Cause: message.New("it sets model and no context"), Advice: message.New("Set context: fork, or remove model."),
		})
	default:
		r.IgnoredInline("model", "agent")
	}
}

func mergeCommands(drafts []*driver.Draft) {
	precedence.LastWins(drafts, func(d *driver.Draft) bool { return d.Reading.Command && isParsed(d) }, func(d *driver.Draft) string { return d.ID })
}

// slashTaker returns what runs instead of a skill when the user types its slash name:
// a command, or else a skill that is compiled into sid-code. Letter case counts.
func slashTaker(d *driver.Draft) (taker *driver.Draft) {
	if d.Reading.Command || !d.Loads() || d.Reading.Fields.Get("user-invocable").IsBool(false) || d.Reading.Fields.Get("userInvocable").IsBool(false) {
		return nil
	}
	for _, other := range d.SameName(d.ID) {
		if other != d && other.ID == d.ID && (other.Reading.Command && other.Loads() || isInBinary(other)) {
			taker = other
		}
	}
	return taker
}

func nameOf(taker *driver.Draft) message.Message {
	if taker.Path == "" {
		return message.New("its built-in skill")
	}
	return message.New("the command %s", taker.Setup.PathOf(taker.Path))
}

// noteSlashName notes a skill that loses its slash name, or takes that of a core command.
func noteSlashName(d *driver.Draft) {
	taker, slash := slashTaker(d), "/"+d.ID
	note := driver.Note{Rule: rule.SkillReplaces, Span: d.Reading.IDSpan(), Impact: driver.Advice, Evidence: driver.Inferred}
	switch {
	case taker == nil && slices.Contains(coreNames, d.ID):
		note.Effect, note.Cause = message.New("run this skill for %s, in place of its own command", slash), message.New("both have that name")
		d.Notes = append(d.Notes, note)
	case taker == nil:
	case taker.Path != "" && (d.Path == "" || d.Source.Layer != driver.ProjectLayer && taker.Source.Layer == driver.ProjectLayer):
		// The command is the file that the author would edit.
		note.Span, note.Cause = taker.Reading.IDSpan(), message.New("a command goes before a skill")
		if d.Path == "" {
			note.Effect = message.New("run this for %s, in place of its built-in skill", slash)
		} else {
			note.Effect = message.New("run this for %s, in place of %s", slash, d.Setup.PathOf(d.Path))
		}
		taker.Notes = append(taker.Notes, note)
	default:
		d.Notes = append(d.Notes, lostSlashName(d, taker))
	}
}

func lostSlashName(d, taker *driver.Draft) driver.Note {
	note := driver.Note{
		Rule: rule.SkillShadowed, Span: d.Reading.IDSpan(), Impact: driver.Alters, Evidence: driver.Inferred,
		Effect: message.New("leave this skill to the model alone"), Cause: message.New("/%s runs %s", d.ID, nameOf(taker)), Advice: message.New("Rename one of them."),
	}
	if taker.Path == "" {
		note.Advice = message.New("Rename this one.")
	} else {
		note.Related = []driver.Place{{Path: taker.Path, Span: taker.Reading.IDSpan(), Label: message.New("runs instead")}}
	}
	if d.Reading.Manual {
		note.Effect = message.New("let nobody run this manual-only skill")
	} else if taker.Path != "" && callsSkill(taker.Reading, d.ID) {
		note.Impact, note.Advice = driver.Remark, message.New("That command names this skill, so little is lost.")
	}
	return note
}

// callsSkill reports whether a command's body mentions a skill with the given ID.
func callsSkill(command *driver.Reading, id string) bool {
	body := strings.ToLower(command.Doc.BodySpan.In(command.Doc.Text))
	return strings.Contains(body, strings.ToLower(id)) && (strings.Contains(body, "skill") || strings.Contains(body, "技能"))
}
