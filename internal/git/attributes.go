package git

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// attributeRule is one line of an attributes file. git check-attr cannot be used instead: before git 2.40 it does
// not read the attributes of a revision.
type attributeRule struct {
	files.Pattern
	words []string
}

func parseAttributes(src, base string) (rules []attributeRule) {
	for line := range strings.SplitSeq(src, "\n") {
		if words := strings.Fields(line); len(words) > 1 {
			for _, p := range files.ParsePatterns(words[0], base, false) {
				rules = append(rules, attributeRule{p, words[1:]})
			}
		}
	}
	return rules
}

// attributesOf returns the attributes of a file. The rules must be ordered from the lowest priority to the
// highest. An attribute without a value is "true" or "false".
func attributesOf(rules []attributeRule, file string) map[string]string {
	found := map[string]string{}
	for _, rule := range rules {
		if !rule.Covers(file, false) {
			continue
		}
		for _, word := range rule.words {
			switch name, value, hasValue := strings.Cut(word, "="); {
			case hasValue:
				found[name] = value
			case word == "binary":
				found["text"] = "false"
			case word[0] == '-':
				found[word[1:]] = "false"
			case word[0] == '!':
				delete(found, word[1:])
			default:
				found[word] = "true"
			}
		}
	}
	return found
}

// conversion is what git does to a file between the repository and the working tree.
type conversion struct {
	lineEnds
	ident    bool
	encoding encoding.Encoding // nil for none
	opaque   bool              // a filter, such as Git LFS, or an encoding that is not known here
}

func (r *Repository) conversion(rules []attributeRule, file string) conversion {
	attributes := attributesOf(rules, file)
	c := conversion{lineEnds: r.lineEnds(attributes["text"], attributes["eol"]), ident: attributes["ident"] == "true"}
	if name := attributes["working-tree-encoding"]; isTrue(name) {
		if strings.EqualFold(name, "UTF-16LE-BOM") { // git's own name
			name = "UTF-16"
		}
		c.encoding, _ = ianaindex.IANA.Encoding(name)
		c.opaque = c.encoding == nil
	}
	c.opaque = c.opaque || isTrue(attributes["filter"])
	return c
}

var identMark = memo.Regexp(`\$Id(?::[^$\n]*)?\$`)

// checkIn returns a file's text as git would store it.
func (c conversion) checkIn(text string) string {
	if c.encoding != nil {
		text, _ = c.encoding.NewDecoder().String(text) // a text that cannot be decoded matches no blob
	}
	if c.ignored {
		text = withLF(text)
	}
	if c.ident {
		text = identMark().ReplaceAllLiteralString(text, "$Id$")
	}
	return text
}

// checkOut returns a blob as git would write it. Like git, it keeps what it cannot encode.
func (c conversion) checkOut(blob, hash string) string {
	if c.ident {
		blob = identMark().ReplaceAllLiteralString(blob, "$Id: "+hash+" $")
	}
	if c.crlf && (!c.guessed || !strings.ContainsAny(blob, "\x00\r")) {
		blob = strings.ReplaceAll(withLF(blob), "\n", "\r\n")
	}
	if c.encoding != nil {
		if encoded, err := c.encoding.NewEncoder().String(blob); err == nil {
			return encoded
		}
	}
	return blob
}

// lineEnds is what git does to the line ends of a file.
type lineEnds struct {
	ignored bool // git does not count different line ends as a change
	crlf    bool // git checks out LF as CRLF
	guessed bool // but only if the file looks like text with LF alone
}

// lineEnds returns the conversion for the given values of the text and eol attributes.
func (r *Repository) lineEnds(text, eol string) lineEnds {
	if !slices.Contains([]string{"lf", "crlf"}, eol) {
		eol = ""
	}
	auto, native := strings.ToLower(r.config["core.autocrlf"]), r.config["core.eol"]
	switch {
	case text == "false", text == "" && eol == "" && !isTrue(auto):
		return lineEnds{}
	case eol != "":
		return lineEnds{true, eol == "crlf", text == "auto"}
	case isTrue(auto):
		return lineEnds{true, auto != "input", text != "true"}
	default:
		return lineEnds{true, native == "crlf" || native != "lf" && runtime.GOOS == "windows", text != "true"}
	}
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
