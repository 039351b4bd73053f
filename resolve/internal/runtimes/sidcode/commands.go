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
	at := strings.LastIndex(slashed, "/.claude/commands/")
	switch {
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

func readCommand(r *frontmatter.File) (own traits) {
	if slices.Contains(coreNames, r.Stem) {
		r.Drop("", driver.Note{
			Rule: rule.NameInvalid, Span: r.Doc.Anchor(), Evidence: driver.Inferred,
			Cause: message.New("/%s is one of the core commands", r.Stem), Advice: message.New("Rename the file."),
		})
		return own
	}
	r.Describe(r.Text("description"))
	r.LowerStatus(driver.Hidden, message.New("it is a command, which only the user calls"))
	if name := r.Text("name"); name != "" && name != r.Stem {
		r.NoteUnread("name", driver.Note{
			Impact: driver.Advice, Cause: message.New("a command is called by its path, here /%s", r.Stem),
			Advice: message.New("Remove it, or rename the file."),
		})
	}
	r.NoteUnread("paths", driver.Note{
		Impact: driver.Alters, Evidence: driver.Inferred, Cause: message.New("only a skill can wait for files"),
		Advice: message.New("Remove it, or make this a skill."),
	})
	if checkCommandFork(r) {
		own.agent = readAgent(r)
		r.NoteNeededHistory()
	}
	checkTools(r)
	if r.IsReadme() {
		r.NoteReadme(message.New("a command"))
	}
	return own
}

// checkCommandFork differs from the check of a skill: in a command, setting model is enough to run it in a fork.
func checkCommandFork(r *frontmatter.File) (forks bool) {
	context := r.Text("context")
	switch {
	case context == "fork" || r.Misreading.Affects("context"):
		return context == "fork"
	case context != "inline" && r.Text("model") != "":
		r.NoteOn("model", driver.Note{
			Rule: rule.FieldMissing, Span: r.KeySpan("model"), Impact: driver.Advice,
			Effect: message.New("run this command in a fork, without the chat history, and warn"),
			Cause:  message.New("it sets model and no context"), Advice: message.New("Set context: fork, or remove model."),
		})
		return true
	default:
		r.IgnoredInline("model", "agent")
		return false
	}
}
