package catalog

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// These distinguish a half-typed catalog from any other index.json that does not parse.
var (
	skillsKey = memo.Regexp(`"skills"\s*:\s*\[\s*\{`)
	filesKey  = memo.Regexp(`"files"\s*:\s*\[[^\[\]{}]*\.md"`)
	nameKey   = memo.Regexp(`"name"\s*:\s*("(?:[^"\\\n]|\\.)+")`)
)

type indexKey struct{}

// At returns the index in a file, if the file is the index of a catalog: an index.json in which an entry of skills
// has a name and files. A file that cannot be read counts as an index if a skill's folder is next to it.
func At(view *files.View, path string) (*Index, bool) {
	if filepath.Base(path) != IndexName || !view.IsFile(path) {
		return nil, false
	}
	file := view.Read(path)
	if file.Err != nil {
		return &Index{Unread: file.Err}, hasSkillFolder(view, files.Parent(path))
	}
	x := memo.Of(&file.Derived, indexKey{}, func() *Index { return recognise(file.Text) })
	return x, x != nil
}

func hasSkillFolder(view *files.View, dir string) bool {
	entries, _ := view.List(dir)
	return slices.ContainsFunc(entries, func(e files.Entry) bool {
		folder := files.Child(dir, e.Name)
		return e.Kind == files.Folder && (view.IsFile(files.Child(folder, mainName)) || view.IsFile(files.Child(folder, e.Name+".md")))
	})
}

func recognise(src string) *Index {
	x := recogniseJSON(tree.FromUTF16(src))
	if x == nil || !tree.IsUTF16(src) {
		return x
	}
	// The skills still count as skills, but their entries have no position in the file.
	unread := indexOf(src, tree.ParseLargeJSON(src))
	for _, e := range x.Entries {
		unread.Entries = append(unread.Entries, Entry{Name: &tree.Node{Kind: tree.String, Text: e.Name.Text}})
	}
	return unread
}

func recogniseJSON(src string) *Index {
	if !strings.Contains(src, `"skills"`) || !nameKey().MatchString(src) {
		return nil
	}
	doc := tree.ParseLargeJSON(src)
	if slices.ContainsFunc(doc.Root.Get("skills").Elements(), isEntry) {
		return indexOf(src, doc)
	}
	if len(doc.Problems) == 0 || !skillsKey().MatchString(src) || !filesKey().MatchString(src) {
		return nil
	}
	// The skills stay skills while their index is being typed.
	x := indexOf(src, doc)
	for _, at := range nameKey().FindAllStringSubmatchIndex(src, -1) {
		if name := tree.ParseJSON(src[at[2]:at[3]]).Root; name != nil {
			name.Span = text.Span{Start: at[2], End: at[3]}
			x.Entries = append(x.Entries, Entry{Name: name})
		}
	}
	return x
}

// isEntry is false for other formats, in which files is a count or a list of records.
func isEntry(item *tree.Node) bool {
	list := item.Get("files")
	if item.Get("name") == nil {
		return false
	}
	return filepath.Ext(list.Str()) == ".md" ||
		list.Is(tree.List) && !slices.ContainsFunc(list.Items, func(file *tree.Node) bool { return file.Is(tree.Map) })
}

// EntryOf returns the entry whose folder is dir, and the path of its index.
func EntryOf(view *files.View, dir string) (e Entry, index string, ok bool) {
	index = files.Child(files.Parent(dir), IndexName)
	if x, ok := At(view, index); ok {
		name := filepath.Base(dir)
		if i := slices.IndexFunc(x.Entries, func(e Entry) bool { return e.Name.Text == name }); i >= 0 {
			return x.Entries[i], index, true
		}
	}
	return Entry{}, "", false
}

// IsEntryFile reports whether path is the skill file of an entry in a local catalog.
func IsEntryFile(view *files.View, path string) bool {
	dir, name := files.Parent(path), filepath.Base(path)
	if name != mainName && name != filepath.Base(dir)+".md" {
		return false
	}
	e, _, ok := EntryOf(view, dir)
	switch {
	case !ok || name == mainName:
		return ok
	case e.lists(mainName) || e.lists(name):
		return !e.lists(mainName) || !view.Exists(files.Child(dir, mainName))
	default:
		return !view.Exists(files.Child(dir, mainName))
	}
}
