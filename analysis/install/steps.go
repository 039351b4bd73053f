package install

import (
	"path"
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/shell"
	"skillsp/internal/text"
)

// This file follows the reader's shell from one command to the next. Its paths are written ones, with slashes.

// step is a command with the folder in which it runs.
type step struct {
	calls.Command
	folder string // "." until a cd in the same block
}

func (s step) program() string { return s.Words[0].Text }

func stepsOf(commands []calls.Command) (steps []step) {
	var block text.Span
	folder := "."
	for _, command := range commands {
		if command.Block != block {
			block, folder = command.Block, "."
		}
		if command.Words[0].Text == "sudo" && len(command.Words) > 1 {
			command.Words = command.Words[1:]
		}
		s := step{command, folder}
		steps = append(steps, s)
		if slices.Contains([]string{"cd", "pushd"}, s.program()) {
			folder = "~"
			if len(s.Words) > 1 {
				folder = s.pathOf(s.Words[1].Text)
			}
		}
	}
	return steps
}

var (
	withDefault   = memo.Regexp(`^\$\{\w+:-(.*?)\}(/|$)`)
	homeFolder    = memo.Regexp(`(?i)^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(/|$)`)
	currentFolder = memo.Regexp("^(?:\\$\\(pwd\\)|\\$PWD|\\$\\{PWD\\}|`pwd`)(/|$)")
)

// pathOf returns a written path from the folder in which the block starts, from "~" or from "/".
func (s step) pathOf(written string) string {
	written = withDefault().ReplaceAllString(strings.ReplaceAll(written, `\`, "/"), "$1$2")
	written = homeFolder().ReplaceAllString(written, "~$1")
	written = currentFolder().ReplaceAllString(written, ".$1")
	if isAnchored(written) {
		return path.Clean(written)
	}
	return path.Join(s.folder, written)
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
	mayInstallFiles   = memo.Regexp(`(?i)install|setup|bootstrap|link|sync|deploy|^make$|^/?plugins?$|^--plugin-dir|^--add-dir`)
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
	return s.Words, slices.ContainsFunc(s.Words, func(w shell.Word) bool { return mayInstallFiles().MatchString(path.Base(w.Text)) })
}

// isUsedLater reports whether a later command or a configuration takes the files from a folder, which may install them.
func (r *readme) isUsedLater(index int, folder string) bool {
	for _, later := range r.steps[index+1:] {
		words, installs := takenBy(later)
		isInFolder := func(word shell.Word) bool {
			_, inside := below(folder, later.pathOf(word.Text))
			return inside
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
var makeNothing = strings.Fields(`cd git gh gemini ls cat rm mkdir echo chmod cp ln`)

// mayBeMade reports whether an earlier command in the same block may create a path, as a build or a download does.
func (r *readme) mayBeMade(index int) bool {
	return slices.ContainsFunc(r.steps[:index], func(earlier step) bool {
		return earlier.Block == r.steps[index].Block && !slices.Contains(makeNothing, earlier.program())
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
