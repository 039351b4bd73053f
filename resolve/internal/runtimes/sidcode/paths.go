package sidcode

import (
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/glob"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// pathNotes notes the globs that are well formed, but do not match what they were meant to.
func pathNotes(d *driver.Draft, r *driver.Reading) (notes []driver.Note) {
	for _, g := range driver.Capped(r.WrittenPaths) {
		if g.Span.Empty() || !glob.IsValid(g.Text) {
			continue // the syntax has a note
		}
		note, meant := globMistake(d, g.Text)
		if note.Cause.IsZero() {
			continue
		}
		note.Rule, note.Span = rule.GlobInvalid, g.Span
		if meant != "" {
			note.Advice = message.New("Write %s.", text.Excerpt(meant))
			note.Fixes = rewriteGlob(r, g, meant)
		}
		notes = append(notes, note)
	}
	return notes
}

var (
	// A backslash before *, unlike one before a bracket, was not meant as an escape.
	windowsSeparator = memo.Regexp(`\\([\pL\pN*._-]|$)`)
	braces           = memo.Regexp(`\{[^{}]*\}|\[[^\[\]]*\]`)
	// A file's name may have such a mark too, so it has to follow an extension or a wildcard, or precede a wildcard.
	separator = memo.Regexp(`(?:\.\w+|[*/])\s*([,，、；;])|([,，、；;])\s*\*|(?:\.\w+|\*)(\s)\S*[*/]`)
)

// globMistake describes what is wrong with a glob, and returns the one that was meant, if there is one.
// The note has no Cause if nothing is wrong.
func globMistake(d *driver.Draft, pattern string) (note driver.Note, meant string) {
	note = driver.Note{Impact: driver.Alters, Effect: message.New("match no file with this glob")}
	meant = repairedGlob(pattern)
	joint := separator().FindStringSubmatch(braces().ReplaceAllString(pattern, "x"))
	switch {
	case strings.HasPrefix(pattern, "!"):
		return negationNote(d), ""
	case joint != nil:
		note.Cause = message.New("%s does not separate globs here", text.Quote(strings.Join(joint[1:], "")))
		note.Advice = message.New("Write paths as a list, with one glob in each item.")
		return note, ""
	case windowsSeparator().MatchString(pattern):
		note.Cause = message.New("a backslash escapes the next character")
	case strings.HasPrefix(pattern, "./"):
		note.Cause = message.New("the path from the launch folder does not start with %s", text.Quote("./"))
	case strings.HasPrefix(pattern, "/"):
		note.Cause = message.New("the path from the launch folder does not start with %s", text.Quote("/"))
	case strings.HasSuffix(pattern, "/"):
		return folderNote(pattern), meant
	default:
		return bareNameNote(d, pattern), pattern + "/**"
	}
	if isFolder(d, meant) {
		meant += "/**"
	}
	return note, meant
}

// repairedGlob returns a glob with forward slashes, that starts at the launch folder and reaches into a folder.
func repairedGlob(pattern string) string {
	pattern = windowsSeparator().ReplaceAllString(pattern, "/$1")
	pattern = strings.TrimLeft(strings.TrimPrefix(pattern, "./"), "/")
	if pattern == "" || strings.HasSuffix(pattern, "/") && !strings.HasSuffix(pattern, "**/") {
		return pattern + "**"
	}
	return strings.TrimSuffix(pattern, "/")
}

func negationNote(d *driver.Draft) driver.Note {
	note := driver.Note{
		Impact: driver.Alters, Effect: message.New("show this skill after a tool touches any other file"),
		Cause:  message.New("a glob with ! excludes nothing, and matches each file that the rest of it does not"),
		Advice: message.New("Remove it, and list only the files that the skill is for."),
	}
	if len(d.Summary.Paths) == 1 {
		note.Impact = driver.Remark // without other globs, that may be the purpose
	}
	return note
}

func folderNote(pattern string) driver.Note {
	return driver.Note{
		Impact: driver.Alters, Effect: message.New("match no file inside %s", text.Excerpt(pattern)),
		Cause: message.New("a glob has to cover a file's whole path"),
	}
}

// bareNameNote notes the name of a folder. A name that is not in the launch folder may be a file's, such as Makefile.
func bareNameNote(d *driver.Draft, pattern string) driver.Note {
	if isFolder(d, pattern) {
		return folderNote(pattern)
	}
	name := path.Base(pattern)
	looksLikeFolder := name == strings.ToLower(name) && !strings.ContainsAny(name, ".*?[]{}")
	if !looksLikeFolder || d.Setup.View.IsFile(driver.Under(d.Setup.Launch, pattern)) {
		return driver.Note{}
	}
	note := folderNote(pattern)
	note.Impact, note.Effect = driver.Advice, message.New("match no file inside %s, if that is a folder", text.Excerpt(pattern))
	return note
}

func isFolder(d *driver.Draft, pattern string) bool {
	return filepath.IsLocal(pattern) && !strings.ContainsAny(pattern, "*?") && d.Setup.View.IsFolder(driver.Under(d.Setup.Launch, pattern))
}

// rewriteGlob returns no fix if the new text might need quotes that the old one lacks.
func rewriteGlob(r *driver.Reading, g driver.Item, meant string) []change.Set {
	isQuoted := strings.ContainsAny(r.Doc.Text[g.Span.Start-1:g.Span.Start], `"'`)
	if g.Span.In(r.Doc.Text) != g.Text || !isQuoted && meant[0] != g.Text[0] && tree.ScalarYAML(meant) != meant {
		return nil
	}
	return []change.Set{change.Replacement(r.Path, g.Span, meant)}
}
