package analysis

import (
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/resolve"
)

var linkEscapes = strings.NewReplacer("%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F")

// LinkPath writes a path as the destination of a link.
func LinkPath(path string) string { return linkEscapes.Replace(path) }

// PathEdit returns the edit that gives a reference another path.
func PathEdit(doc *skill.Document, ref skill.Reference, path string) text.Edit {
	if ref.Form == skill.InLink && !strings.HasSuffix(doc.Text[:ref.Span.Start], "<") {
		path = LinkPath(path)
	}
	return text.Edit{Span: ref.Span, New: path}
}

// Repoint returns the path that keeps a reference in the file from on its
// target, once each file lies where moved says. It keeps the author's manner,
// and returns false if the reference can stay, or leads nowhere.
func Repoint(s *resolve.Skill, from string, ref skill.Reference, moved func(string) string) (string, bool) {
	found := locate(s, from, ref)
	if found.kind == files.Missing || ref.Path == "" {
		return "", false
	}
	written, target, base := slashed(ref.Path), moved(found.path), moved(found.base)
	switch here := filepath.Dir(from); {
	case from == s.Path && found.base == s.Dir, found.base == here && ref.Form == skill.InLink:
		base = filepath.Dir(moved(from))
	case found.base == here && here != s.Dir && !ref.Form.IsTag() && !ref.Form.IsCall():
		base = filepath.Dir(moved(from))
	}
	before, _ := filepath.Rel(found.base, found.path)
	after, _ := filepath.Rel(base, target)
	before, after = filepath.ToSlash(before), filepath.ToSlash(after)
	switch {
	case before == after:
		return "", false
	case ref.Form == skill.InBackticks && !strings.Contains(written, "/") && strings.Contains(before, "/"):
		after = path.Base(after) // a name alone, of a file somewhere in the skill
	case ref.Form.IsCall() && !strings.EqualFold(path.Base(written), path.Base(before)) && path.Ext(after) == path.Ext(before):
		after = strings.TrimSuffix(after, path.Ext(after))
	case strings.HasPrefix(written, "./") && !strings.HasPrefix(after, "../"):
		after = "./" + after
	}
	if strings.HasSuffix(written, "/") {
		after += "/"
	}
	return after, after != written
}
