package publish

import (
	"path"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Anthropic documents the rules on fields. These two limits are known from users' error messages.
const (
	maxUploadFiles = 200
	maxUploadBytes = 30_000_000
)

var xmlTag = memo.Regexp(`</?[A-Za-z][^<>]*>`)

// checkUpload applies what claude.ai and the Skills API require in addition to the open format.
func (p *Package) checkUpload(s *resolve.Skill, b bundle, size int64) {
	refuse := func(reason message.Message) {
		p.Refusals = append(p.Refusals, message.New("Claude refuses the upload: %s", reason))
	}
	fields := s.Doc.Front.Root
	for _, pair := range fields.Entries() {
		if _, known := resolve.OpenFormat().Fields().Lookup(pair.Key.Text); !known {
			refuse(message.New("%s is not one of the open format's six keys. Remove it, or move it under metadata.", text.Quote(pair.Key.Text)))
		}
	}
	name, description := fields.Get("name").Str(), fields.Get("description").Str()
	if problem := resolve.NameProblem(name); !problem.IsZero() {
		refuse(message.New("%s. Use lower-case letters, digits and single hyphens.", problem))
	}
	for _, word := range []string{"anthropic", "claude"} {
		if strings.Contains(name, word) {
			refuse(message.New("the name contains the reserved word %q. Rename the skill.", word))
		}
	}
	if tag := xmlTag().FindString(description); tag != "" {
		refuse(message.New("the description contains the XML tag %s. Remove the angle brackets.", text.Excerpt(tag)))
	} else if strings.ContainsAny(description, "<>") {
		p.Warnings = append(p.Warnings,
			message.New("The description has an angle bracket. Anthropic's own packager refuses that, and the upload may too."))
	}
	for _, member := range b.members {
		if path.Base(member.Name) == skill.FileName && member.Name != skill.FileName {
			refuse(message.New("%s is a second SKILL.md. Rename it.", b.pathOf(member.Name)))
		}
	}
	if p.Layout != InFolder {
		refuse(message.New("SKILL.md has to be inside one folder. Leave out --layout."))
	}
	if p.Files > maxUploadFiles {
		refuse(message.New("it has %s, and the limit is %d.", message.Count(p.Files, "file"), maxUploadFiles))
	}
	if size >= maxUploadBytes {
		refuse(message.New("it has %d MB, and must be smaller than %d.", size/1e6, int(maxUploadBytes/1e6)))
	}
}
