package resolve

import (
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

const maxNameLength = 64

// nameFault says how a name breaks the open format's syntax, or "".
func nameFault(name string) string {
	quoted := text.Quote(name)
	odd := strings.IndexFunc(name, func(r rune) bool { return r != '-' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	switch {
	case strings.ContainsFunc(name, unicode.IsSpace):
		return quoted + " has a space"
	case odd >= 0:
		return quoted + " has the character " + text.Quote(text.CodePoints.Cut(name[odd:], 1))
	case strings.ToLower(name) != name:
		return quoted + " has upper-case letters"
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-"):
		return quoted + " starts or ends with a hyphen"
	case strings.Contains(name, "--"):
		return quoted + " has two hyphens in a row"
	default:
		return ""
	}
}

// NameFault says, as a clause, why some runtime would object to a name, or "".
func NameFault(name string) string {
	switch fault := nameFault(name); {
	case name == "":
		return "the name is empty"
	case fault != "":
		return fault
	case !isASCII(name):
		return text.Quote(name) + " is not in English letters"
	case len(name) > maxNameLength:
		return text.Quote(name) + " is longer than 64 characters"
	default:
		return ""
	}
}

// reserved turns the characters that a file name cannot hold into hyphens.
var reserved = strings.NewReplacer(":", "-", `\`, "-", "/", "-", "<", "-", ">", "-", "*", "-", "?", "-", `"`, "-", "|", "-")

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

// Letters that Unicode does not take apart into a base letter and an accent.
var plainLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ß", "ss", "æ", "ae", "œ", "oe", "ı", "i")

// slug returns the nearest name that every runtime accepts; "" if none is near.
func slug(name string) string {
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
	return strings.TrimRight(text.Bytes.Cut(strings.Join(strings.Fields(bare), "-"), maxNameLength), "-")
}

// badName describes a name with a fault, and how to mend it.
func (r *reading) badName(name, fault string) Note {
	note := Note{Kind: "name-invalid", Cause: fault, Advice: "Use lower-case letters, digits and single hyphens."}
	for _, valid := range []string{slug(name), slug(r.stem)} {
		title := "Change the name to " + valid
		if valid == "" || len(note.Fixes) > 0 && note.Fixes[0].Title == title {
			continue
		}
		fix := change.Guess(title, r.path, r.doc.SetValue("name", tree.ScalarYAML(valid)))
		if len(note.Fixes) == 0 {
			note.Advice, fix.Safe = "Rename it to "+text.Quote(valid)+".", valid == r.stem && valid == slug(name)
		}
		note.Fixes = append(note.Fixes, fix)
	}
	return note
}

// checkPortableName notes a name that this runtime takes and the open format does not.
func (r *reading) checkPortableName(name string) {
	fault := nameFault(name)
	if fault == "" && text.CodePoints.Len(name) > maxNameLength {
		fault = text.Quote(name) + " is longer than 64 characters"
	}
	if fault != "" {
		note := r.badName(name, fault)
		note.Impact, note.Effect = Alters, "accept this name, though the open format does not"
		r.noteOn("name", note)
	}
}

// checkFolderName notes a name that differs from the skill's folder.
func (r *reading) checkFolderName(name string) {
	if r.flat || norm.NFKC.String(name) == norm.NFKC.String(r.stem) {
		return
	}
	dir := filepath.Dir(r.path)
	note := Note{
		Kind: "name-folder-mismatch", Impact: Alters,
		Cause:  "The name " + text.Quote(name) + " differs from the folder " + text.Quote(r.stem) + ", so runtimes disagree on this skill's ID",
		Advice: "Make them equal.",
	}
	if nameFault(r.stem) == "" {
		note.Fixes = []change.Set{change.Guess("Change the name to "+r.stem, r.path, r.doc.SetValue("name", tree.ScalarYAML(r.stem)))}
	}
	note.Fixes = append(note.Fixes, change.Set{
		Title: "Rename the folder to " + name, Moves: []change.Move{{From: dir, To: filepath.Join(filepath.Dir(dir), name)}},
	})
	r.noteOn("name", note)
}
