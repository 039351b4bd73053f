package install

import (
	"slices"
	"strings"

	"skillsp/internal/shell"
)

// This file reads the commands that put files into a folder.

// method is how they get there.
type method int

const (
	byCopy method = iota
	byLink
	byClone
	byDownload
)

// copyCommand is such a command.
type copyCommand struct {
	method  method
	sources []shell.Word
	target  shell.Word // its text is "" if a clone names none

	pinned       bool // a clone of another branch
	replaces     bool // the source becomes the target, even if that is a folder
	fromLinkSite bool // a relative source starts in the folder of the link
}

// flagsWithValue has the flags of each program that take the next word.
var flagsWithValue = map[string][]string{
	"git":       {"--depth", "-b", "--branch", "--filter", "-o", "--origin", "-c"},
	"rsync":     {"--exclude", "--include", "--filter", "--exclude-from"},
	"Copy-Item": {"-Exclude"},
}

func readCopy(s step) (c copyCommand, ok bool) {
	words := s.Words[1:]
	switch program := s.program(); {
	case program == "git" && len(words) > 0 && words[0].Text == "clone":
		c.method, words = byClone, words[1:]
	case program == "git" && len(words) > 1 && words[0].Text == "submodule" && words[1].Text == "add",
		program == "gh" && len(words) > 1 && words[0].Text == "repo" && words[1].Text == "clone":
		c.method, words = byClone, words[2:]
	case program == "ln":
		c.method = byLink
	case program == "curl", program == "wget":
		return readDownload(words, program == "curl")
	case !slices.Contains([]string{"cp", "mv", "rsync", "Copy-Item"}, program):
		return c, false
	}
	var operands []shell.Word
	var short strings.Builder // the flags with one dash
	for i := 0; i < len(words); i++ {
		switch word := words[i].Text; {
		case slices.Contains(flagsWithValue[s.program()], word) && i+1 < len(words):
			i++
			c.pinned = c.pinned || (word == "-b" || word == "--branch") && words[i].Text != "main" && words[i].Text != "master"
		case word == "-t":
			return c, false
		case strings.HasPrefix(word, "--"):
			c.pinned = c.pinned || strings.HasPrefix(word, "--branch=")
		case strings.HasPrefix(word, "-"):
			short.WriteString(word)
		default:
			operands = append(operands, words[i])
		}
	}
	letters := short.String()
	c.fromLinkSite = c.method == byLink && strings.Contains(letters, "s") && !strings.Contains(letters, "r")
	c.replaces = strings.Contains(letters, "T")
	if c.method == byClone && len(operands) == 1 {
		operands = append(operands, shell.Word{Span: operands[0].Span})
	}
	if len(operands) < 2 {
		return c, false
	}
	c.sources, c.target = operands[:len(operands)-1], operands[len(operands)-1]
	return c, true
}

func readDownload(words []shell.Word, isCurl bool) (c copyCommand, ok bool) {
	c.method = byDownload
	output := "O"
	if isCurl {
		output = "o"
	}
	for i, word := range words {
		isOutputFlag := word.Text == "--output" || strings.HasPrefix(word.Text, "-") && strings.HasSuffix(word.Text, output)
		if isOutputFlag && i+1 < len(words) {
			c.target = words[i+1]
		} else if strings.HasPrefix(word.Text, "https://") {
			c.sources = append(c.sources, word)
		}
	}
	return c, len(c.sources) == 1 && c.target.Text != ""
}

// copyIn is readCopy, and remembers where a clone goes.
func (r *readme) copyIn(s step) (copyCommand, bool) {
	c, ok := readCopy(s)
	if ok && c.method == byClone {
		a, isAddress := addressOf(c.sources[0].Text)
		if c.target.Text == "" {
			c.target.Text = a.name
		}
		// A clone of a fork or of a placeholder has the same files.
		ours := isAddress && (r.isOurs(a) || r.isRepositoryName(a.name) && isPlaceholder(a.repository)) && !c.pinned
		r.clones = append(r.clones, clone{s.pathOf(c.target.Text), ours, s.Block})
	}
	return c, ok
}
