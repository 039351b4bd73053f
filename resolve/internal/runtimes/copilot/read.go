package copilot

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

const (
	maxBytes       = 1 << 20
	maxDescription = 1024
)

func read(r *frontmatter.File) {
	if size := len(r.Doc.Text); size > maxBytes {
		r.Drop("", driver.Note{
			Rule: rule.FileUnreadable, Span: r.Doc.Anchor(), Advice: message.New("Move the details into files next to it."),
			Cause: message.New("the file has %s bytes, and the limit is %s", message.Number(size), message.Number(maxBytes)),
		})
	}
	readID(r)
	r.Describe(r.Text("description"))
	if r.Fields.Get("description") == nil {
		_, body, _ := split(r.Doc.Text)
		r.Describe(openingLines(body))
	}
	tools := r.Fields.Get("allowed-tools").Elements()
	if i := slices.IndexFunc(tools, func(tool *tree.Node) bool { return tool.Kind != tree.String }); i >= 0 {
		r.Drop("allowed-tools", driver.Note{
			Rule: rule.FieldType, Cause: message.New("an item of allowed-tools is %s, not a string", tools[i].Kind.Message()),
			Advice: message.New("Put it in quotes."),
		})
	}
	manual := r.Is(driver.ManualKey, true)
	if manual {
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	}
	r.CheckReachable(manual, r.Is("user-invocable", false))
}

func readID(r *frontmatter.File) {
	name, named := r.Stem, r.Fields.Get("name") != nil
	if named {
		if r.Kind("name") != tree.String {
			return // the skill is already skipped because of the name's type
		}
		name = strings.TrimSpace(r.Text("name"))
	}
	switch {
	case name == "":
		r.Drop("name", r.Missing("name"))
	case !isName(name):
		r.Drop("name", r.BadName(name, nameProblem(name)))
	case r.Command && r.Stem != "" && !isName(r.Stem): // even if the name field is valid
		r.Drop("", r.BadName(r.Stem, nameProblem(r.Stem)))
	case len(name) <= driver.MaxNameLength:
		r.ID = strings.Join(strings.Fields(name), "-")
		if named {
			r.CheckPortableName(name)
		}
	case !named:
		r.Drop("name", r.BadName(name, message.New("%s is longer than 64 characters", text.Quote(name))))
	}
}

func isName(name string) bool {
	return frontmatter.IsKey(name, "-_.: "+frontmatter.Digits) && frontmatter.IsKey(name[:1], frontmatter.Digits)
}

func nameProblem(name string) message.Message {
	for _, letter := range name {
		if !frontmatter.IsKey(string(letter), "-_.: "+frontmatter.Digits) {
			return message.New("%s has the character %s", text.Quote(name), text.Quote(string(letter)))
		}
	}
	return message.New("%s does not start with a letter or a digit", text.Quote(name))
}

// openingLines returns the text that Copilot uses when there is no description.
func openingLines(body string) string {
	var lines []string
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
		if len(lines) == 3 {
			break
		}
	}
	return text.UTF16.Cut(strings.Join(lines, " "), maxDescription)
}
