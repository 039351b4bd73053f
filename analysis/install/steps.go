package install

import (
	"path"
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/shell"
	"skillsp/schema/skill"
)

// This file follows the reader's shell from one command to the next. Its paths are written ones, with slashes.

// step is a command with the folder in which it runs.
type step struct {
	calls.Command
	folder string // "." until a cd in the same block
	// carried is the folder if the reader stays in the shell of the section's earlier blocks. They may be alternatives instead.
	carried string
	section int // where its heading starts
}

func (s step) program() string { return s.Words[0].Text }

func stepsOf(doc *skill.Document) (steps []step) {
	headings := doc.Body().Headings()
	last := step{folder: ".", carried: "."}
	for _, command := range calls.Documented(doc, maxSteps) {
		if command.Words[0].Text == "sudo" && len(command.Words) > 1 {
			command.Words = command.Words[1:]
		}
		s := step{command, last.folder, last.carried, last.section}
		for ; len(headings) > 0 && headings[0].Span.Start < s.Span.Start; headings = headings[1:] {
			s.section, s.carried = headings[0].Span.Start, "."
		}
		if s.Block != last.Block {
			s.folder = "."
		}
		steps = append(steps, s)
		last = s
		if s.program() == "cd" || s.program() == "pushd" {
			to := "~"
			if len(s.Words) > 1 {
				to = s.Words[1].Text
			}
			last.folder, last.carried = s.pathOf(to), pathFrom(s.carried, to)
		}
	}
	return steps
}

var (
	withDefault   = memo.Regexp(`^\$\{\w+:-(.*?)\}(/|$)`)
	homeFolder    = memo.Regexp(`(?i)^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|\$\{?env:USERPROFILE\}?|/root|(?:\w:|/\w|/mnt/\w)?/(?:Users|home)/[^/]+)(/|$)`)
	currentFolder = memo.Regexp("^(?:\\$\\(pwd\\)|\\$PWD|\\$\\{PWD\\}|`pwd`)(/|$)")
)

// pathOf returns a written path from the folder in which the block starts, from "~" or from "/".
func (s step) pathOf(written string) string { return pathFrom(s.folder, written) }

func pathFrom(folder, written string) string {
	written = withDefault().ReplaceAllString(strings.ReplaceAll(written, `\`, "/"), "$1$2")
	written = homeFolder().ReplaceAllString(written, "~$1")
	written = currentFolder().ReplaceAllString(written, ".$1")
	if isAnchored(written) {
		return path.Clean(written)
	}
	return path.Join(folder, written)
}

// isAnchored reports whether a written path does not depend on the current folder.
func isAnchored(written string) bool {
	first, _, _ := strings.Cut(written, "/")
	return first == "" || strings.ContainsAny(first, "~$%:<")
}

// below returns the rest of a written path, if it is at or below a folder.
func below(folder, written string) (rest string, ok bool) {
	if written == folder {
		return "", true
	}
	return strings.CutPrefix(written, folder+"/")
}

var (
	mayInstallFiles   = memo.Regexp(`(?i)install|setup|bootstrap|link|sync|deploy|^make$|^find$|^alias$|^/?plugins?$`)
	dependencyManager = memo.Regexp(`^(?:pip3?|uv|npm|pnpm|yarn|bun|poetry|playwright)$`)
)

// takenBy returns the words of a command that may name files which it installs. It returns false if it installs nothing.
func takenBy(s step) ([]shell.Word, bool) {
	if copied, ok := readCopy(s); ok {
		return copied.sources, copied.method != byClone
	}
	isForDependencies := slices.ContainsFunc(s.Words, func(w shell.Word) bool { return dependencyManager().MatchString(w.Text) })
	if isForDependencies && !slices.ContainsFunc(s.Words, func(w shell.Word) bool { return w.Text == "run" }) {
		return nil, false
	}
	return s.Words, slices.ContainsFunc(s.Words, func(w shell.Word) bool {
		return mayInstallFiles().MatchString(path.Base(w.Text)) || strings.HasPrefix(w.Text, "--plugin")
	})
}

// isUsedLater reports whether a later command or a configuration takes the files from a folder, which may install them.
func (r *readme) isUsedLater(index int, folder string) bool {
	for _, later := range r.steps[index+1:] {
		words, installs := takenBy(later)
		isInFolder := func(word shell.Word) bool {
			written := word.Text[strings.LastIndexAny(word.Text, "= ")+1:]
			_, inside := below(folder, later.pathOf(written))
			_, mayBeInside := below(folder, pathFrom(later.carried, written))
			isFromLoop := len(word.Variables) > 0 && strings.Contains(later.Block.In(r.doc.Text), path.Base(folder)+"/")
			return inside || mayBeInside || isFromLoop && strings.Contains(later.Block.In(r.doc.Text), "for ")
		}
		if installs && slices.ContainsFunc(words, isInFolder) {
			return true
		}
	}
	for _, fence := range r.doc.Body().Fences {
		isData := slices.Contains([]string{"json", "jsonc", "json5", "yaml", "yml", "toml"}, fence.Language)
		if isData && strings.Contains(fence.Span.In(r.doc.Text), strings.TrimPrefix(folder, "~/")) {
			return true
		}
	}
	return false
}

// makeNothing are the programs that add no file to a clone.
var makeNothing = strings.Fields(`cd git gh gemini ls cat rm mkdir echo chmod`)

var buildWord = memo.Regexp(`(?i)build|generate|package|convert|^(?:make|unzip|tar|checkout|switch)$`)

func (s step) builds() bool {
	return slices.ContainsFunc(s.Words, func(w shell.Word) bool { return buildWord().MatchString(w.Text) })
}

// mayBeMade reports whether an earlier command may create a written path, as a build, a download or a copy does.
func (r *readme) mayBeMade(index int, written string) bool {
	s := r.steps[index]
	return slices.ContainsFunc(r.steps[:index], func(earlier step) bool {
		if copied, ok := readCopy(earlier); ok {
			_, isCopied := below(earlier.pathOf(copied.target.Text), written)
			return isCopied && copied.method != byClone
		}
		return earlier.Block == s.Block && !slices.Contains(makeNothing, earlier.program()) || earlier.section == s.section && earlier.builds()
	})
}

// isMadeFolder reports whether an earlier mkdir in the same block has made a folder.
func (r *readme) isMadeFolder(index int, folder string) bool {
	for _, earlier := range r.steps[:index] {
		if earlier.Block != r.steps[index].Block || earlier.program() != "mkdir" {
			continue
		}
		for _, word := range earlier.Words[1:] {
			if _, ok := below(folder, earlier.pathOf(word.Text)); ok {
				return true
			}
		}
	}
	return false
}
