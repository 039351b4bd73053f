// Package cmdline reads the command line of an installer as that program does.
// It does not look at any file.
//
// The programs read their flags as follows.
//
//   - skills add: -a/--agent, -s/--skill and --subagent take every word up to the next
//     one that starts with a dash, and --metadata takes one word. -g/--global, -y/--yes,
//     -l/--list, --all, --copy, --json and --full-depth take none. Any other flag, also
//     --skill=NAME and -gy, is ignored. Of the other words only the first counts.
//   - gh skill install: --agent, --dir, --pin and --scope take a value, after a space
//     or "=". --all, --allow-hidden-dirs, -f/--force, --from-local and --upstream take
//     none. Any other flag is an error.
//   - gemini skills install: --scope and --path take a value, and --consent takes none.
//     gemini skills link has no --path.
package cmdline

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve/installer"
)

// Line is what a command asks an installer to do.
type Line struct {
	Title     string
	Installer *installer.Installer // nil if it installs a plugin
	Manifest  string               // the file that makes the source a plugin

	Source shell.Word
	Kinds  Kinds // of source that the program accepts

	Folder shell.Word   // a folder in the source, if another word names one
	Names  []shell.Word // the skills that it selects; none for all
	// FolderFlag is the flag that takes such a folder, or "".
	FolderFlag string
	// Trailing is a word after the source that the program ignores.
	Trailing shell.Word

	FullDepth, HiddenDirs bool
	Pinned                bool // it asks for a certain revision
	OnlyLists             bool

	// The flags that set FullDepth and HiddenDirs, if the program has them.
	DepthFlag, HiddenFlag string

	Mistakes []Mistake
}

// Kinds is a set of the ways to write a source.
type Kinds int

// The kinds of source.
const (
	Local     Kinds = 1 << iota // a folder
	Address                     // the URL of a repository
	Shorthand                   // OWNER/REPO
	WithPath                    // an address or a shorthand that goes on with a folder
)

// Mistake is a word that the program refuses or ignores.
type Mistake struct {
	Kind    string // equal for the repeats of one mistake
	Span    text.Span
	Problem message.Message // whole sentences
	Right   string          // what to write instead, or ""
}

// Read returns false if the words start no installer.
func Read(words []shell.Word) (Line, bool) {
	words = withoutRunner(words)
	starts := func(choices ...string) bool {
		for i, choice := range choices {
			if i >= len(words) || !slices.Contains(strings.Split(choice, "|"), words[i].Text) {
				return false
			}
		}
		return true
	}
	var line Line
	switch {
	case starts("skills", "add|install|i|a"):
		line = readSkills(words[2:])
	case starts("gh", "skill|skills", "install|add"):
		line = readGitHub(words[3:])
	case starts("gemini", "skills|skill", "install"):
		line = readGemini(words[3:], Local|Address)
	case starts("gemini", "skills|skill", "link"):
		line = readGemini(words[3:], Local)
		line.Title, line.FolderFlag = "gemini skills link", ""
	case starts("gemini", "extensions|extension", "install"):
		line = readExtension(words[3:])
	}
	return line, line.Source.Text != ""
}

// withoutRunner removes npx or a similar program with its flags, and the version after the package's name.
func withoutRunner(words []shell.Word) []shell.Word {
	at := slices.IndexFunc(words, func(w shell.Word) bool {
		return !slices.Contains([]string{"npx", "bunx", "pnpx", "pnpm", "yarn", "dlx", "-y", "--yes"}, w.Text)
	})
	if at <= 0 {
		return words
	}
	words = slices.Clone(words[at:])
	words[0].Text = strings.TrimSuffix(words[0].Text, "@latest")
	return words
}

func isFlag(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") }

// split separates the flags from the other words, for a program whose flags take at most one value.
func split(words []shell.Word, withValue ...string) (flags map[string]shell.Word, others []shell.Word) {
	flags = map[string]shell.Word{}
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, value, joined := strings.Cut(word.Text, "=")
		switch {
		case !isFlag(word):
			others = append(others, word)
		case joined:
			word.Text, word.Span.Start = value, min(word.Span.Start+len(name+"="), word.Span.End)
			flags[name] = word
		case slices.Contains(withValue, name) && i+1 < len(words):
			i++
			flags[name] = words[i]
		default:
			flags[name] = word
		}
	}
	return flags, others
}

func readGitHub(words []shell.Word) Line {
	flags, others := split(words, "--agent", "--dir", "--pin", "--scope")
	line := Line{Title: installer.GitHub.Title, Installer: installer.GitHub, Kinds: Address | Shorthand, HiddenFlag: "--allow-hidden-dirs"}
	if _, local := flags["--from-local"]; local {
		line.Kinds = Local
	}
	_, line.HiddenDirs = flags[line.HiddenFlag]
	_, line.Pinned = flags["--pin"]
	if len(others) > 0 {
		line.Source = others[0]
	}
	if len(others) > 1 {
		chosen := others[1]
		line.Pinned = line.Pinned || strings.Contains(chosen.Text, "@")
		if folder, isPath := installer.GitHubPath(chosen.Text); isPath && line.Kinds != Local {
			line.Folder, line.Folder.Text = chosen, folder
		} else {
			line.Names = []shell.Word{chosen}
		}
	}
	return line
}

func readGemini(words []shell.Word, kinds Kinds) Line {
	flags, others := split(words, "--scope", "--path")
	line := Line{Title: installer.Gemini.Title, Installer: installer.Gemini, Kinds: kinds, Folder: flags["--path"], FolderFlag: "--path"}
	if len(others) > 0 && !strings.HasSuffix(others[0].Text, ".skill") { // an archive
		line.Source = others[0]
	}
	return line
}

func readExtension(words []shell.Word) Line {
	flags, others := split(words, "--ref")
	line := Line{Title: "gemini extensions install", Manifest: "gemini-extension.json", Kinds: Local | Address}
	_, line.Pinned = flags["--ref"]
	if len(others) > 0 {
		line.Source = others[0]
	}
	return line
}
