package publish

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Anthropic documents the rules on fields. These two limits are known from users' error messages.
const (
	mostUploadFiles = 200
	largestUpload   = 30_000_000
)

var xmlTag = regexp.MustCompile(`</?[A-Za-z][^<>]*>`)

// checkUpload applies what claude.ai and the Skills API ask beyond the open format.
func (p *Package) checkUpload(s *resolve.Skill, b bundle, size int64) {
	refuse := func(format string, args ...any) {
		p.Refusals = append(p.Refusals, "Claude refuses the upload: "+fmt.Sprintf(format, args...))
	}
	fields := s.Doc.Front.Root
	for _, pair := range fields.Entries() {
		if _, known := resolve.OpenFormat().Fields().Lookup(pair.Key.Text); !known {
			refuse("%s is not one of the open format's six keys. Remove it, or move it under metadata.", text.Quote(pair.Key.Text))
		}
	}
	name, description := fields.Get("name").Str(), fields.Get("description").Str()
	if fault := resolve.NameFault(name); !fault.IsZero() {
		refuse("%s. Use lower-case letters, digits and single hyphens.", fault)
	}
	for _, word := range []string{"anthropic", "claude"} {
		if strings.Contains(name, word) {
			refuse("the name holds the reserved word %q. Rename the skill.", word)
		}
	}
	if tag := xmlTag.FindString(description); tag != "" {
		refuse("the description holds the XML tag %s. Leave out the angle brackets.", text.Excerpt(tag))
	} else if strings.ContainsAny(description, "<>") {
		p.Cautions = append(p.Cautions, "The description has an angle bracket. Anthropic's own packager refuses that, and the upload may too.")
	}
	for _, member := range b.members {
		if path.Base(member.Name) == skill.FileName && member.Name != skill.FileName {
			refuse("%s is a second SKILL.md. Rename it.", member.Name)
		}
	}
	if p.Layout != InFolder {
		refuse("SKILL.md has to lie in one folder. Leave out --layout.")
	}
	if p.Files > mostUploadFiles {
		refuse("it has %s, and the most is %d.", text.Count(p.Files, "file"), mostUploadFiles)
	}
	if size >= largestUpload {
		refuse("it holds %d MB, and has to stay under %d.", size/1e6, int(largestUpload/1e6))
	}
}
