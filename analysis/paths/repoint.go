package paths

import (
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

var linkEscapes = strings.NewReplacer("%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F")

// LinkPath escapes a path for use as the destination of a link.
func LinkPath(path string) string { return linkEscapes.Replace(path) }

// PathEdit returns the edit that gives a reference another path.
func PathEdit(doc *skill.Document, ref skill.Reference, path string) text.Edit {
	if ref.Form == skill.InLink && !strings.HasSuffix(doc.Text[:ref.Span.Start], "<") {
		path = LinkPath(path)
	}
	return text.Edit{Span: ref.Span, New: path}
}

// Repoint returns the path that keeps a reference in the file from on its target, after each file has moved to
// where moved says. It keeps the author's style. It returns false if the reference can stay, or leads nowhere.
func Repoint(s *resolve.Skill, from string, ref skill.Reference, moved func(string) string) (string, bool) {
	found := Locate(s, from, ref)
	if found.Kind == files.Missing || ref.Path == "" {
		return "", false
	}
	written := slashed(ref.Path)
	target := moved(found.Path)
	base := moved(found.Base)
	if from == s.Path && found.Base == s.Dir || found.Base == filepath.Dir(from) && (ref.Form == skill.InLink || found.Base != s.Dir) {
		base = filepath.Dir(moved(from))
	}
	before, after := route(found.Base, found.Path), route(base, target)
	// A path such as ../own-folder/a.md goes up further than it has to.
	turn := filepath.Join(found.Base, parentPrefix(written))
	makesDetour := len(parentPrefix(written)) > len(parentPrefix(before))
	if makesDetour && files.Within(moved(turn), target) {
		before = path.Clean(written)
		after = path.Join(route(base, moved(turn)), route(moved(turn), target))
	}
	switch {
	case before == after:
		return "", false
	case ref.Form == skill.InBackticks && !strings.Contains(written, "/") && strings.Contains(before, "/"):
		after = path.Base(after) // a name alone, of a file somewhere in the skill
	case isStrict(ref) && !strings.EqualFold(path.Base(written), path.Base(before)) && path.Ext(after) == path.Ext(before):
		after = strings.TrimSuffix(after, path.Ext(after))
	case strings.HasPrefix(written, "./") && !strings.HasPrefix(after, "../"):
		after = "./" + after
	}
	if strings.HasSuffix(written, "/") {
		after += "/"
	}
	return after, after != written
}

func route(from, to string) string {
	rel, _ := filepath.Rel(from, to)
	return filepath.ToSlash(rel)
}

// parentPrefix returns the "../" with which a slashed path starts.
func parentPrefix(written string) string {
	whole := path.Clean(written) + "/"
	rest := whole
	for strings.HasPrefix(rest, "../") {
		rest = rest[len("../"):]
	}
	return whole[:len(whole)-len(rest)]
}
