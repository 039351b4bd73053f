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

// isArchiveOf reports whether a file is an archive of the skill in main. Such an archive has
// a SKILL.md where Pack puts it, and either the skill's name or its folder's name is the same.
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
		folder := path.Dir(name)
		if strings.EqualFold(path.Base(name), skill.FileName) && !strings.Contains(folder, "/") {
			packed := nameIn(entry.Read())
			sameName := packed == nameIn(view.Read(main)) && (packed != "" || folder == ".")
			if sameName || folder == filepath.Base(files.Parent(main)) {
				return true
			}
		}
	}
	return false
}

// checkOutput refuses to overwrite a file of the skill, under any of its names.
func (b *bundle) checkOutput(view *files.View, main, output string) error {
	info, err := os.Stat(output)
	if err != nil {
		return nil
	}
	dir, target := view.Real(files.Parent(main)), view.Real(output)
	isEmptyAndOutside := info.Size() == 0 && !files.Within(dir, target)
	if isEmptyAndOutside || isArchiveOf(view, output, main) {
		return nil
	}
	name, isOwn := files.Below(dir, target)
	for _, member := range b.members {
		other, err := os.Stat(member.Path)
		if !isOwn && err == nil && os.SameFile(info, other) {
			name, isOwn = member.Name, true
		}
	}
	if isOwn {
		return message.Errorf("the archive would overwrite %s, which is a file of the skill. Choose another name with -o", b.pathOf(name))
	}
	return nil
}
