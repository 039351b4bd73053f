package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/listing"
)

const (
	maxText       = 1024
	defaultWindow = 272_000
	maxBudget     = 10_000
)

func tokensOf(bytes int) int { return (bytes + 3) / 4 }

// listLine is one skill's line, before the budget is divided among the lines.
type listLine struct {
	*driver.Draft
	root, rel string
	file      string // the path as the line writes it
	text      string // the description; for a built-in skill, a filler of the same length
}

func (l listLine) with(description string) string {
	if description != "" {
		description += " "
	}
	return "- " + l.ID + ": " + description + "(file: " + l.file + ")"
}

// cost returns the tokens of the line if it keeps the given number of bytes of its description.
func (l listLine) cost(kept int) int {
	return tokensOf(len("- : (file: )\n") + len(l.ID) + len(l.file) + kept + min(kept, len(" ")))
}

func (l listLine) entry(kept int) driver.EntryText {
	entry := l.EntryOf(l.with(l.text[:kept]))
	entry.BuiltInLength = 0
	switch {
	case l.Path == "" && kept > 0:
		entry.Text, entry.BuiltInLength = l.with(l.Summary.ListedText), kept
	case kept < len(l.text):
		entry.CutAt("description", kept, text.CodePoints.Len(l.text[:kept]))
	case kept > 0 && l.text != l.Summary.Description:
		entry.CutAt("description", kept-len("..."), maxText-len("..."))
	}
	entry.Estimate = entry.BuiltInLength > 0
	return entry
}

// listForm is the listing in one of its two forms: with aliases for the roots, or without.
type listForm struct {
	opening string
	lines   []listLine
	kept    []int // bytes of each text; omittedLine for a line that does not fit

	table, wanted       int // the cost of the table of roots, and of the whole listing with nothing cut
	omitted, lost, used int // the lines left out, the characters cut from descriptions, and the tokens used
}

const omittedLine = -1

// fit tries both forms of the listing, and takes the one that loses less.
func (c configFiles) fit(all driver.Rows) driver.Fit {
	window := cmp.Or(c.Host.ContextWindow, c.number("model_context_window"), defaultWindow)
	limit := cmp.Or(c.Host.Budget, min(c.number("skills", "max_context_tokens"), maxBudget))
	if limit == 0 {
		limit = max(window*2/100, 1)
	} else {
		window = 0
	}
	if all.Len() == 0 {
		return driver.Fit{
			Budget: driver.Budget{Unit: driver.Tokens, Limit: limit, ContextWindow: window},
			Frame:  func([]driver.EntryText) string { return "" },
		}
	}
	lines := listLines(all, c.describes())
	best := listForm{opening: listingOpening(nil, c.describes()), lines: lines}
	aliased := aliasedForm(lines, c.describes())
	aliased.table = max(0, tokensOf(len(aliased.opening+"\n"))-tokensOf(len(best.opening+"\n")))
	best.share(limit)
	aliased.share(limit)
	if aliased.table < limit && cmp.Or(aliased.omitted-best.omitted, aliased.lost-best.lost, aliased.used-best.used) < 0 {
		best = aliased
	}
	return driver.Fit{
		Budget:  driver.Budget{Unit: driver.Tokens, Limit: limit, Used: best.wanted, ContextWindow: window},
		Entry:   func(i int) driver.EntryText { return best.lines[i].entry(best.kept[i]) },
		Omitted: func(i int) bool { return best.kept[i] == omittedLine },
		Whole:   func(i int) driver.EntryText { return best.lines[i].entry(len(best.lines[i].text)) },
		Frame: func(entries []driver.EntryText) string {
			return listing.Enclosed("<skills_instructions>"+best.opening, entries, "</skills_instructions>")
		},
	}
}

func order(drafts []*driver.Draft) {
	scope := func(d *driver.Draft) int {
		if d.Source.Layer == driver.PluginLayer {
			return 3 // among the user's
		}
		return slices.Index([]driver.Layer{driver.BuiltInLayer, driver.ManagedLayer, driver.ProjectLayer, driver.UserLayer}, d.Source.Layer)
	}
	slices.SortStableFunc(drafts, func(a, b *driver.Draft) int {
		if order := cmp.Or(scope(a)-scope(b), strings.Compare(a.ID, b.ID)); order != 0 {
			return order
		}
		return strings.Compare(realFile(a), realFile(b))
	})
}

func listLines(all driver.Rows, describes bool) []listLine {
	lines := make([]listLine, all.Len())
	for i := range lines {
		d := all.At(i)
		root, rel := placeOf(d)
		line := listLine{Draft: d, root: filepath.ToSlash(root), rel: rel}
		line.file = line.root + "/" + rel
		switch {
		case !describes:
		case d.Path == "":
			line.text = strings.Repeat("x", d.Summary.BuiltInLength)
		case text.CodePoints.Len(d.Summary.Description) > maxText:
			line.text = text.CodePoints.Cut(d.Summary.Description, maxText-len("...")) + "..."
		default:
			line.text = d.Summary.Description
		}
		lines[i] = line
	}
	return lines
}

// aliasedForm numbers the roots in the order of the scan, where the built-in
// skills follow the user's, and the plugins are sorted by their folders.
func aliasedForm(lines []listLine, describes bool) listForm {
	const pluginStage = 3
	stage := func(l listLine) int {
		src := l.Source
		switch {
		case src.Layer == driver.BuiltInLayer:
			return 1
		case src.Layer == driver.PluginLayer:
			return pluginStage
		case src.Layer == driver.UserLayer || src.Uninstalled == "" && folders.KnownAt(src.Dir).Folder == ".codex":
			return 0
		case src.Layer == driver.ManagedLayer:
			return 2
		default:
			return pluginStage + 1
		}
	}
	inScanOrder := func(a, b listLine) int {
		if stage(a) == pluginStage && stage(b) == pluginStage {
			return slices.Compare(strings.Split(filepath.ToSlash(a.Source.Dir), "/"), strings.Split(filepath.ToSlash(b.Source.Dir), "/"))
		}
		return cmp.Or(stage(a)-stage(b), a.Source.Rank-b.Source.Rank)
	}
	lines = withSharedRoots(lines)
	var roots []string
	for _, l := range slices.SortedStableFunc(slices.Values(lines), inScanOrder) {
		if !slices.Contains(roots, l.root) {
			roots = append(roots, l.root)
		}
	}
	for i, l := range lines {
		lines[i].file = "r" + strconv.Itoa(slices.Index(roots, l.root)) + "/" + l.rel
	}
	return listForm{opening: listingOpening(roots, describes), lines: lines}
}

// withSharedRoots returns a copy of the lines in which the only skill of an installed plugin has the root of
// its marketplace.
func withSharedRoots(lines []listLine) []listLine {
	counts := map[string]int{}
	for _, l := range lines {
		counts[l.Source.Plugin]++
	}
	lines = slices.Clone(lines)
	for i, l := range lines {
		if dir := marketplaceCache(l.Draft); dir != "" && counts[l.Source.Plugin] == 1 {
			lines[i].root = filepath.ToSlash(l.Setup.View.Real(dir))
			lines[i].rel, _ = files.Below(dir, l.Path)
		}
	}
	return lines
}

func listingOpening(roots []string, describes bool) string {
	parts := "a name and "
	if describes {
		parts = "a name, description, and "
	}
	const below = " Below is the list of skills that can be used. Each entry includes "
	opening := "A skill is a set of instructions provided through a `SKILL.md` source." + below + parts + "source locator. " +
		"`file` locators are on the host filesystem, `executor package` locators are owned by their execution environment, " +
		"`cloud package` locators are opaque package identifiers, and `custom resource` locators use their provider's access mechanism."
	if roots != nil {
		opening = "A skill is a set of local instructions to follow that is stored in a `SKILL.md` file." + below + parts +
			"a short path that can be expanded into an absolute path using the skill roots table.\n### Skill roots"
	}
	lines := []string{"", "## Skills", opening}
	for i, root := range roots {
		lines = append(lines, "- `r"+strconv.Itoa(i)+"` = `"+root+"`")
	}
	return strings.Join(append(lines, "### Available skills"), "\n")
}

// share keeps the lines that fit without their descriptions. If all of them fit, the
// descriptions take turns to use the rest of the budget, one character at a time.
func (f *listForm) share(limit int) {
	f.kept, f.used, f.wanted = make([]int, len(f.lines)), f.table, f.table
	for i, l := range f.lines {
		f.wanted += l.cost(len(l.text))
		if f.used+l.cost(0) <= limit {
			f.used += l.cost(0)
		} else {
			f.kept[i] = omittedLine
			f.omitted++
		}
	}
	for grown := f.omitted == 0; grown; {
		grown = false
		for i, l := range f.lines {
			_, size := utf8.DecodeRuneInString(l.text[f.kept[i]:])
			more := l.cost(f.kept[i]+size) - l.cost(f.kept[i])
			if size > 0 && f.used+more <= limit {
				f.kept[i] += size
				f.used += more
				grown = true
			}
		}
	}
	for i, l := range f.lines {
		f.lost += text.CodePoints.Len(l.text[max(f.kept[i], 0):])
	}
}
