package refactor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
)

// IsEditable reports whether a file is UTF-8. The disk counts even if the file is
// open: an editor that has misread it saves replacement characters with our edit.
func IsEditable(snapshot *workspace.Snapshot, path string) bool {
	return change.IsUTF8(snapshot.View.Read(path).Text) && change.IsUTF8(files.NewView().Read(path).Text)
}

// NotUTF8 names the files that get no edit. The advice for one file, or that for several, follows as a sentence.
func NotUTF8(snapshot *workspace.Snapshot, paths []string, forOne, forSeveral message.Message) message.Message {
	named := make([]message.Path, len(paths))
	for i, path := range paths {
		named[i] = snapshot.Site(path).PathOf(path)
	}
	if len(named) == 1 {
		return message.Sentences(message.New("%s is not UTF-8, so an edit could damage it.", named[0]), forOne)
	}
	return message.Sentences(message.New("%s are not UTF-8, so an edit could damage them.", message.And(named)), forSeveral)
}

// skipOtherEncodings takes out the edits to files that are not UTF-8, and lists
// those files. Nothing is found in UTF-16, so there it is enough that an old name occurs.
func (set *Renaming) skipOtherEncodings(ctx context.Context, snapshot *workspace.Snapshot, around string, oldNames []string) {
	var editable memo.Table[string, bool]
	skipped := func(e change.Edit) bool {
		ok := editable.Get(e.Path, func(path string) bool { return IsEditable(snapshot, path) })
		if !ok {
			set.NotUTF8 = append(set.NotUTF8, e.Path)
		}
		return !ok
	}
	set.Edits = slices.DeleteFunc(set.Edits, skipped)
	set.Uncertain = slices.DeleteFunc(set.Uncertain, skipped)
	withOldName := func(own *workspace.Snapshot, f xref.File) []string {
		if src := own.View.Read(f.Path).Text; tree.IsUTF16(src) && containsAny(fromUTF16(src), oldNames) {
			return []string{f.Path}
		}
		return nil
	}
	searched := xref.FilesAround(snapshot, around)
	set.NotUTF8 = append(set.NotUTF8, xref.Gather(ctx, snapshot, slices.Concat(searched.Others, searched.Pages), xref.InUTF16(snapshot), withOldName)...)
	slices.Sort(set.NotUTF8)
	set.NotUTF8 = slices.Compact(set.NotUTF8)
}

func fromUTF16(src string) string {
	order := unicode.LittleEndian
	if src[0] == 0 {
		order = unicode.BigEndian
	}
	decoded, _ := unicode.UTF16(order, unicode.UseBOM).NewDecoder().String(src) // it replaces what is invalid
	return decoded
}

func containsAny(src string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.Contains(src, name) })
}

func movedNames(moves []change.Move) (names []string) {
	for _, move := range moves {
		names = append(names, filepath.Base(move.From))
	}
	return names
}
