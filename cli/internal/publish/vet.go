package publish

import (
	"io"
	"path/filepath"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// vet refuses files that must not be published, and those that would be incomplete.
// No setting and no comment can turn this off.
func (b *bundle) vet(view *files.View, allowed []string) {
	for _, member := range b.members {
		if err := b.vetMember(view, member, slices.Contains(allowed, view.Real(member.Path))); err != nil {
			b.refuseUnreadable(member.Name, err)
		}
	}
	b.vetSubmodules(view)
}

func (b *bundle) vetMember(view *files.View, member archive.Member, isAllowed bool) error {
	stream, err := view.Open(member.Path)
	if err != nil {
		return err
	}
	defer stream.Close()
	path := b.pathOf(member.Name)
	if isLFSPointer(stream.SectionReader) {
		b.refuse(message.New("%s is a Git LFS pointer, not the file itself. Run git lfs pull to fetch the file.", path))
		return nil
	}
	found, err := secretIn(member.Name, stream.SectionReader)
	switch {
	case err != nil || found.IsZero():
	case isAllowed:
		b.caution(message.New("%s: %s. It is published, because --allow-key names it.", path, found))
	default:
		word, _ := syntax.Quote(b.prefix+member.Name, syntax.LangBash) // This fails only for a zero byte.
		b.refuse(message.New("%s: %s. Remove it, or have git ignore and untrack the file. If it is not a secret, pass --allow-key %s.",
			path, found, word))
	}
	return err
}

var lfsPointer = memo.Regexp(`^version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*$`)

func isLFSPointer(file *io.SectionReader) bool {
	const maxSize = 1024 // from the specification of Git LFS
	if file.Size() > maxSize {
		return false
	}
	content, _ := io.ReadAll(io.NewSectionReader(file, 0, file.Size())) // The search for keys reports the same error.
	return lfsPointer().Match(content)
}

func (b *bundle) vetSubmodules(view *files.View) {
	absent, err := git.AbsentSubmodules(view, b.dir)
	if err != nil {
		b.caution(message.New("A submodule that is not checked out would go unnoticed, because git's index cannot be read: %s.", err))
	}
	for _, path := range absent {
		b.refuse(absentSubmodule(b.pathOf(files.Show(view.Real(b.dir), path))))
	}
}

// absentSkills refuses the submodules directly in a catalog's folder that are not checked out. Each may be a skill.
func absentSkills(view *files.View, dir string) (refusals []message.Message) {
	absent, _ := git.AbsentSubmodules(view, dir) // Each skill has already reported the error.
	for _, path := range absent {
		if files.Parent(path) == view.Real(dir) {
			refusals = append(refusals, absentSubmodule(message.Path{Full: path, Shown: filepath.Base(path)}))
		}
	}
	return refusals
}

func absentSubmodule(dir message.Path) message.Message {
	return message.New("%s/ is a submodule that is not checked out, so its files would be missing. Run git submodule update --init --recursive.", dir)
}
