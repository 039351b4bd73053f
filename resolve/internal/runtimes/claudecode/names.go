package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

var (
	reservedNames = []string{"inline", "builtin", "skills-dir", "claude-plugins"}
	// Claude Code accepts these names only from Anthropic.
	officialNames = []string{
		"agent-skills", "claude-plugins-official", "claude-code-plugins", "claude-code-marketplace",
		"anthropic-plugins", "anthropic-marketplace", "anthropic-agent-skills",
	}
	nameBreak = memo.Regexp(`[^\w.-]+`)
)

func (m *marketplace) checkName() {
	name := m.Root.Get("name")
	switch {
	case !name.Is(tree.String):
	case name.Text == "" || strings.ContainsAny(name.Text, ` /\`):
		m.refuseName(name, nameProblem(name.Text, ` /\`))
	case slices.Contains(reservedNames, name.Text):
		m.refuse(name.Span, driver.Note{
			Cause: message.New("the name %s is reserved", text.Quote(name.Text)), Advice: message.New("Choose another name."),
		})
	case slices.Contains(officialNames, name.Text):
		// skillsp cannot see where the marketplace will be fetched from, so it goes by the owner that the file names.
		owner := m.Root.Get("owner")
		if !strings.Contains(strings.ToLower(owner.Get("name").Str()+owner.Get("email").Str()), "anthropic") {
			m.refuse(name.Span, driver.Note{
				Cause:  message.New("the name %s is reserved for Anthropic's own repositories", text.Quote(name.Text)),
				Advice: message.New("Choose another name."),
			})
		}
	}
}

// nameProblem describes what is wrong with a name that is empty or has one of the forbidden characters.
func nameProblem(name, forbidden string) message.Message {
	i := strings.IndexAny(name, forbidden)
	switch {
	case i < 0:
		return message.New("the name %s is empty", text.Quote(name))
	case name[i] == ' ':
		return message.New("the name %s has a space", text.Quote(name))
	default:
		return message.New("the name %s may not contain %s", text.Quote(name), name[i:i+1])
	}
}

func (f *checker) refuseName(name *tree.Node, cause message.Message) {
	f.refuse(name.Span, f.badName(name, cause))
}

func (f *checker) badName(name *tree.Node, cause message.Message) driver.Note {
	note := driver.Note{Cause: cause}
	if fixed := strings.Trim(nameBreak().ReplaceAllString(strings.ToLower(name.Text), "-"), "-_."); fixed != "" {
		note.Advice, note.Fixes = message.New("Rename it to %s.", text.Quote(fixed)), f.rewrite(name, fixed, false)
	}
	return note
}
