package claudecode

import (
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
)

var pluginCommandFiles = &driver.Shape{Depth: 32, Commands: true, StopsAtMain: true, Ignored: []string{"node_modules"}, NoLinkedEntries: true}

// readCommand reads the fields that mean something else in a command than in a skill.
func readCommand(r *frontmatter.File) {
	name := r.Text("name")
	matchesPath := name == r.Stem || strings.HasSuffix(r.Stem, ":"+name)
	if r.Layer == driver.PluginLayer {
		r.Name = jsString(r.Fields.Get("name"))
	} else if name != "" && !matchesPath && r.Flat {
		r.NoteUnread("name", driver.Note{
			Impact: driver.Advice, Cause: message.New("a command is called by its path, here /%s", r.Stem),
			Advice: message.New("Remove it, or rename the file."),
		})
	}
	r.NoteUnread("paths", driver.Note{
		Impact: driver.Alters, Cause: message.New("only a skill can wait for files"),
		Advice: message.New("Remove it, or make this a skill."),
	})
	if r.IsReadme() || r.IsTemplate() || r.Layer == driver.PluginLayer && r.IsDocument() {
		r.NoteReadme(message.New("a command"))
	}
}

// inlineCommand converts a command that is written in a manifest to an equivalent file.
func inlineCommand(command *tree.Node) *files.File {
	content := command.Get("content").Text
	if description := command.Get("description").Str(); description != "" {
		content = "---\ndescription: " + tree.QuoteJSON(description) + "\n---\n" + content
	}
	return &files.File{Text: content}
}
