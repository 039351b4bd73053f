package publish

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/git"
)

// vet refuses what must not go out, and what would go out incomplete. It reads no
// setting and no comment. The prefix leads from the folder that the user named to dir.
func (b *bundle) vet(view *files.View, dir, prefix string, allowed []string) {
	for _, member := range b.members {
		if err := b.vetMember(view, member, prefix, slices.Contains(allowed, view.Real(member.Path))); err != nil {
			b.refusals = append(b.refusals, member.Name+" cannot be read: "+cmp.Or(errors.Unwrap(err), err).Error()+".")
		}
	}
	b.vetSubmodules(view, dir)
}

func (b *bundle) vetMember(view *files.View, member archive.Member, prefix string, isAllowed bool) error {
	stream, err := view.Open(member.Path)
	if err != nil {
		return err
	}
	defer stream.Close()
	if isLFSPointer(stream.SectionReader) {
		b.refusals = append(b.refusals, member.Name+" is a Git LFS pointer, not the file itself. Run git lfs pull to fetch the file.")
		return nil
	}
	found, err := secretIn(member.Name, stream.SectionReader)
	switch {
	case err != nil || found == "":
	case isAllowed:
		b.cautions = append(b.cautions, prefix+member.Name+": "+found+". It goes out, as --allow-key names it.")
	default:
		word, _ := syntax.Quote(prefix+member.Name, syntax.LangBash) // it fails only on a zero byte
		b.refusals = append(b.refusals, member.Name+": "+found+". Remove it, or have git ignore and untrack the file. If it is no secret, pass --allow-key "+word+".")
	}
	return err
}

var lfsPointer = regexp.MustCompile(`^version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*$`)

func isLFSPointer(file *io.SectionReader) bool {
	const largest = 1024 // by the specification of Git LFS
	if file.Size() > largest {
		return false
	}
	content, _ := io.ReadAll(io.NewSectionReader(file, 0, file.Size())) // the search for keys meets the same fault
	return lfsPointer.Match(content)
}

func (b *bundle) vetSubmodules(view *files.View, dir string) {
	absent, err := git.AbsentSubmodules(view, dir)
	if err != nil {
		b.cautions = append(b.cautions, "A submodule that is not checked out would go unnoticed, as git's index cannot be read: "+err.Error()+".")
	}
	for _, path := range absent {
		b.refusals = append(b.refusals, absentSubmodule(files.Show(view.Real(dir), path)))
	}
}

// absentSkills refuses the submodules directly in a catalog's folder that are not checked out. Each may be a skill.
func absentSkills(view *files.View, dir string) (refusals []string) {
	absent, _ := git.AbsentSubmodules(view, dir) // each skill has reported the error
	for _, path := range absent {
		if files.Parent(path) == view.Real(dir) {
			refusals = append(refusals, absentSubmodule(filepath.Base(path)))
		}
	}
	return refusals
}

func absentSubmodule(name string) string {
	return name + "/ is a submodule that is not checked out, so its files would be missing. Run git submodule update --init --recursive."
}
