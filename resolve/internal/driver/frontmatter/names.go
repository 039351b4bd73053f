package frontmatter

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// NameSyntaxProblem says how a name breaks the open format's syntax. It returns zero for a valid name.
func NameSyntaxProblem(name string) message.Message {
	quoted := text.Quote(name)
	odd := strings.IndexFunc(name, func(r rune) bool { return r != '-' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	switch {
	case strings.ContainsFunc(name, unicode.IsSpace):
		return message.New("%s has a space", quoted)
	case odd >= 0:
		return message.New("%s has the character %s", quoted, text.Quote(text.CodePoints.Cut(name[odd:], 1)))
	case strings.ToLower(name) != name:
		return message.New("%s has upper-case letters", quoted)
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-"):
		return message.New("%s starts or ends with a hyphen", quoted)
	case strings.Contains(name, "--"):
		return message.New("%s has two hyphens in a row", quoted)
	default:
		return message.Message{}
	}
}

// PortabilityProblem says, as a clause, why some runtime would object to a name. It returns zero if none would.
func PortabilityProblem(name string) message.Message {
	problem := NameSyntaxProblem(name)
	switch {
	case name == "":
		return message.New("the name is empty")
	case !problem.IsZero():
		return problem
	case !IsASCII(name):
		return message.New("%s is not in English letters", text.Quote(name))
	case len(name) > driver.MaxNameLength:
		return message.New("%s is longer than 64 characters", text.Quote(name))
	default:
		return message.Message{}
	}
}

// ReservedToHyphens turns the characters that a file name cannot contain into hyphens.
var ReservedToHyphens = strings.NewReplacer(":", "-", `\`, "-", "/", "-", "<", "-", ">", "-", "*", "-", "?", "-", `"`, "-", "|", "-")

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

// Letters that Unicode does not decompose into a base letter and an accent.
var plainLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ß", "ss", "æ", "ae", "œ", "oe", "ı", "i")

// Slug returns the nearest name that every runtime accepts; "" if none is near.
func Slug(name string) string {
	if strings.ContainsFunc(name, text.IsUnspaced) {
		return "" // what is left of it would mean something else
	}
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		default:
			return ' '
		}
	}, norm.NFKD.String(plainLetters.Replace(strings.ToLower(name))))
	return strings.TrimRight(text.Bytes.Cut(strings.Join(strings.Fields(bare), "-"), driver.MaxNameLength), "-")
}

// BadName describes an invalid name, and how to fix it.
func (r *File) BadName(name string, problem message.Message) driver.Note {
	note := driver.Note{Rule: rule.NameInvalid, Cause: problem, Advice: message.New("Use lower-case letters, digits and single hyphens.")}
	for _, valid := range slices.Compact([]string{Slug(name), Slug(r.Stem)}) {
		if valid == "" {
			continue
		}
		fix := change.Guess(message.New("Change the name to %s", valid), r.Path, r.Doc.SetValue("name", tree.ScalarYAML(valid)))
		if len(note.Fixes) == 0 {
			note.Advice = message.New("Rename it to %s.", text.Quote(valid))
			fix.Safe = valid == r.Stem && valid == Slug(name)
		}
		note.Fixes = append(note.Fixes, fix)
	}
	return note
}

// CheckPortableName notes a name that this runtime accepts and the open format does not.
func (r *File) CheckPortableName(name string) {
	problem := NameSyntaxProblem(name)
	if problem.IsZero() && text.CodePoints.Len(name) > driver.MaxNameLength {
		problem = message.New("%s is longer than 64 characters", text.Quote(name))
	}
	if !problem.IsZero() {
		note := r.BadName(name, problem)
		note.Impact = driver.Advice
		note.Effect = message.New("accept this name, though the open format does not")
		note.Convention = true
		r.NoteOn("name", note)
	}
}

// CheckFolderName notes a name that differs from the skill's folder.
func (r *File) CheckFolderName(name string) {
	if r.Flat || norm.NFKC.String(name) == norm.NFKC.String(r.Stem) {
		return
	}
	dir := filepath.Dir(r.Path)
	note := driver.Note{
		Rule: rule.NameFolderMismatch, Impact: driver.Alters, Convention: true,
		Cause:  message.New("The name %s differs from the folder %s, so runtimes disagree on this skill's ID", text.Quote(name), text.Quote(r.Stem)),
		Advice: message.New("Make them equal."),
	}
	if NameSyntaxProblem(r.Stem).IsZero() {
		note.Fixes = []change.Set{change.Guess(message.New("Change the name to %s", r.Stem), r.Path, r.Doc.SetValue("name", tree.ScalarYAML(r.Stem)))}
	}
	note.Fixes = append(note.Fixes, change.Set{
		Title: message.New("Rename the folder to %s", name), Moves: []change.Move{{From: dir, To: filepath.Join(filepath.Dir(dir), name)}},
	})
	r.NoteOn("name", note)
}
