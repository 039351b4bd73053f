package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/catalog"
)

// PlacedFix is a change for another program to make: it has lines and columns, and no key.
type PlacedFix struct {
	Title   message.Message
	Safe    bool
	Masked  bool // a key in its text is masked, so it must not be applied as it is
	Creates []change.Create
	Edits   []PlacedEdit // by file and position
	Moves   []change.Move
}

// PlacedEdit replaces a range of a file. Lines and columns start at 0, and columns count code points.
type PlacedEdit struct {
	Path       string
	Start, End text.Position
	Text       string
}

// Placer places fixes. It keeps the texts that it reads, so it is meant for the findings in one file.
type Placer struct {
	View  *files.View
	files map[string]placedFile
}

type placedFile struct {
	*files.File
	mapper  *text.Mapper
	keys    keyText
	hasKeys bool
}

func (p *Placer) file(path string) placedFile {
	if f, ok := p.files[path]; ok {
		return f
	}
	if p.files == nil {
		p.files = map[string]placedFile{}
	}
	view := p.View.Scratch(path)
	f := placedFile{File: view.Read(path), keys: keyTextOf(view, path)}
	f.mapper = text.NewMapper(f.Text, text.CodePoints)
	f.hasKeys = MaskedFile(path, f.Text) != f.Text
	p.files[path] = f
	return f
}

// Place returns the fixes that lines and columns can describe. They cannot describe an edit to a byte-order mark, or
// to a file that is not UTF-8 or has changed since its check.
func (p *Placer) Place(fixes ...change.Set) (placed []PlacedFix) {
	outOfReach := func(e change.Edit) bool {
		f := p.file(e.Path)
		inMark := !e.Empty() && e.Start < len(text.BOM) && strings.HasPrefix(f.Text, text.BOM)
		return f.Err != nil || inMark || !change.IsUTF8(f.Text)
	}
	for _, fix := range fixes {
		if !slices.ContainsFunc(fix.Edits, outOfReach) {
			placed = append(placed, p.place(fix))
		}
	}
	return placed
}

func (p *Placer) place(fix change.Set) PlacedFix {
	placed := PlacedFix{Title: fix.Title, Creates: fix.Creates, Moves: fix.Moves}
	edits := slices.Clone(fix.Edits)
	change.Sort(edits)
	for _, e := range edits {
		f := p.file(e.Path)
		shown := text.Mask(e.New)
		if f.hasKeys { // some keys are known only by the text around them
			after := MaskedFile(e.Path, text.Apply(f.Text, []text.Edit{e.Edit}))
			shown = f.keys.mask(text.Mask(after[e.Start : e.Start+len(e.New)]))
			placed.Title = message.Map(placed.Title, func(arg string) string { return f.keys.mask(text.Mask(arg)) })
		}
		placed.Masked = placed.Masked || shown != e.New
		placed.Edits = append(placed.Edits, PlacedEdit{e.Path, f.mapper.Position(e.Start), f.mapper.Position(e.End), shown})
	}
	placed.Safe = fix.Safe && !placed.Masked
	return placed
}

// MaskedFile returns the text of a file without its keys, because a report may end up in a public log.
func MaskedFile(path, src string) string {
	src = text.MaskFile(path, src)
	if strings.HasPrefix(filepath.Ext(path), ".json") {
		return catalog.Mask(src)
	}
	return src
}
