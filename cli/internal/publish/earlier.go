package publish

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// isArchiveOf reports whether a file is an archive of the skill in main: one
// with a SKILL.md where Pack puts it, of the same name or in a folder of the same name.
func isArchiveOf(view *files.View, file, main string) bool {
	if !archive.Is(file) && filepath.Ext(file) != "" || !view.IsFile(file) {
		return false
	}
	source, err := view.Open(file)
	if err != nil {
		return false
	}
	defer source.Close()
	nameIn := func(f *files.File) string { return resolve.Document(f).Front.Root.Get("name").Str() }
	entries, _ := archive.Read(source, source.Size())
	for name, entry := range entries {
		if folder := path.Dir(name); strings.EqualFold(path.Base(name), skill.FileName) && !strings.Contains(folder, "/") {
			packed := nameIn(entry.Read())
			sameName := packed == nameIn(view.Read(main)) && (packed != "" || folder == ".")
			if sameName || folder == filepath.Base(files.Parent(main)) {
				return true
			}
		}
	}
	return false
}

// checkOutput refuses to write over a file of the skill, under any of its names.
func (b *bundle) checkOutput(view *files.View, main, output string) error {
	info, err := os.Stat(output)
	if err != nil || info.Size() == 0 && !files.Within(view.Real(files.Parent(main)), view.Real(output)) || isArchiveOf(view, output, main) {
		return nil
	}
	name, isOwn := files.Below(view.Real(files.Parent(main)), view.Real(output))
	for _, member := range b.members {
		if other, err := os.Stat(member.Path); !isOwn && err == nil && os.SameFile(info, other) {
			name, isOwn = member.Name, true
		}
	}
	if isOwn {
		return message.Errorf("the archive would overwrite %s, which is a file of the skill. Name another with -o", b.pathOf(name))
	}
	return nil
}
