package codex

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
)

// maxCommandBytes limits the size of the skill that an install makes from a command.
const maxCommandBytes = 4000

var (
	notInSlug = memo.Regexp(`[^a-z0-9]+`)
	template  = memo.Regexp("\\$ARGUMENTS|\\$\\d|(?s:\\{\\{.*\\}\\})|! ?`|(?:^|\\s)@\\S")
)

// readCommand reads a plugin's command, which an install turns into a skill if it is plain text.
func readCommand(r *frontmatter.File) {
	slug := strings.Trim(notInSlug().ReplaceAllString(strings.ToLower(r.Stem), "-"), "-")
	r.ID = "source-command-" + slug
	r.Name = r.ID
	r.Describe(r.Text("description"))
	_, body, _ := strings.Cut(strings.TrimPrefix(r.Doc.Text, "---"), "\n---")
	// The skill adds this many bytes around the command, besides its ID and two copies of its name.
	const wrapping = 134
	found := template().FindString(body)
	switch {
	case r.Stem == "README" || strings.HasSuffix(r.Stem, ":README"):
		r.LowerStatus(driver.Skipped, message.New("a README does not become a skill"))
	case found != "":
		r.LowerStatus(driver.Skipped, message.New("a command with %s does not become a skill", text.Quote(strings.TrimSpace(found))))
	case len(r.ID) > driver.MaxNameLength:
		r.LowerStatus(driver.Skipped, message.New("its ID would be longer than %s", message.Count(driver.MaxNameLength, "character")))
	case wrapping+2*len(r.ID)+len(r.Stem)+len(r.Description)+len(strings.TrimSpace(body)) > maxCommandBytes:
		r.LowerStatus(driver.Skipped, message.New("its skill would have more than %s", message.Count(maxCommandBytes, "byte")))
	}
}
