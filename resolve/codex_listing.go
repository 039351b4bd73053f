package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skillsp/internal/text"
)

const (
	codexCut           = 1024
	codexContextWindow = 272_000
	codexMostBudget    = 10_000
)

func codexTokens(bytes int) int { return (bytes + 3) / 4 }

// codexLine is one skill's line, before the budget is shared out.
type codexLine struct {
	*Verdict
	root, rel string
	file      string // how the line points to it
	text      string // of a built-in skill, a filler of the same length
}

func (l codexLine) with(description string) string {
	if description != "" {
		description += " "
	}
	return "- " + l.ID + ": " + description + "(file: " + l.file + ")"
}

// cost is that of the line with the given bytes of its text.
func (l codexLine) cost(kept int) int {
	return codexTokens(len("- : (file: )\n") + len(l.ID) + len(l.file) + kept + min(kept, len(" ")))
}

func (l codexLine) entry(kept int) Entry {
	entry := l.entryOf(l.with(l.text[:kept]))
	switch entry.unseen = 0; {
	case l.Path == "" && kept > 0:
		entry.Text, entry.unseen = l.with(l.reading.summary), kept
	case kept < len(l.text):
		entry.cutAt("description", kept, text.CodePoints.Len(l.text[:kept]))
	case kept > 0 && l.text != l.Description:
		entry.cutAt("description", kept-len("..."), codexCut-len("..."))
	}
	entry.Estimate = entry.unseen > 0
	return entry
}

// codexDraft is the listing in one of its two forms: with aliases for the roots, or without.
type codexDraft struct {
	opening string
	lines   []codexLine
	kept    []int // bytes of each text; omittedLine for a line that does not fit

	table, wanted       int // the cost of the roots, and of all with whole lines
	omitted, lost, used int // lines, characters of text, tokens
}

const omittedLine = -1

func listCodex(s *setup, verdicts []*Verdict) Listing {
	config, host := codexConfigOf(s), s.world.host
	window := cmp.Or(host.ContextWindow, config.number("model_context_window"), codexContextWindow)
	limit := cmp.Or(host.Budget, min(config.number("skills", "max_context_tokens"), codexMostBudget), max(window*2/100, 1))
	listing := Listing{Budget: &Budget{Unit: "tokens", Limit: limit}}
	if len(verdicts) == 0 {
		return listing
	}
	lines := codexLines(verdicts, config.describes())
	best := codexDraft{opening: codexOpening(nil, config.describes()), lines: lines}
	aliased := codexAliased(lines, config.describes())
	aliased.table = max(0, codexTokens(len(aliased.opening+"\n"))-codexTokens(len(best.opening+"\n")))
	best.fit(limit)
	aliased.fit(limit)
	if aliased.table < limit && cmp.Or(aliased.omitted-best.omitted, aliased.lost-best.lost, aliased.used-best.used) < 0 {
		best = aliased
	}
	for i, line := range best.lines {
		if line.whole = new(line.entry(len(line.text))); best.kept[i] == omittedLine {
			listing.omitted = append(listing.omitted, line.Verdict)
		} else {
			listing.Entries = append(listing.Entries, line.entry(best.kept[i]))
		}
	}
	listing.Text = enclosed("<skills_instructions>"+best.opening, listing.Entries, "</skills_instructions>").Text
	listing.Budget.Used = best.wanted
	return listing
}

func codexLines(verdicts []*Verdict, describes bool) []codexLine {
	scope := func(v *Verdict) int {
		return slices.Index([]layer{builtInLayer, managedLayer, projectLayer, userLayer}, v.source.layer)
	}
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int {
		if order := cmp.Or(scope(a)-scope(b), strings.Compare(a.ID, b.ID)); order != 0 {
			return order
		}
		return strings.Compare(codexFile(a), codexFile(b))
	})
	lines := make([]codexLine, len(verdicts))
	for i, v := range verdicts {
		root, rel := codexPlace(v)
		line := codexLine{Verdict: v, root: filepath.ToSlash(root), rel: rel}
		switch line.file = line.root + "/" + rel; {
		case !describes:
		case v.Path == "":
			line.text = strings.Repeat("x", v.reading.unseen)
		case text.CodePoints.Len(v.Description) > codexCut:
			line.text = text.CodePoints.Cut(v.Description, codexCut-len("...")) + "..."
		default:
			line.text = v.Description
		}
		lines[i] = line
	}
	return lines
}

// codexAliased numbers the roots in the order of the scan, where the built-in
// skills follow the user's.
func codexAliased(lines []codexLine, describes bool) codexDraft {
	stage := func(l codexLine) int {
		switch src := l.source; {
		case src.layer == builtInLayer:
			return 1
		case src.layer == userLayer || src.guest == "" && placeAt(src.dir).folder == ".codex":
			return 0
		default:
			return 2
		}
	}
	var roots []string
	for _, l := range slices.SortedStableFunc(slices.Values(lines), func(a, b codexLine) int { return cmp.Or(stage(a)-stage(b), a.source.rank-b.source.rank) }) {
		if !slices.Contains(roots, l.root) {
			roots = append(roots, l.root)
		}
	}
	lines = slices.Clone(lines)
	for i, l := range lines {
		lines[i].file = "r" + strconv.Itoa(slices.Index(roots, l.root)) + "/" + l.rel
	}
	return codexDraft{opening: codexOpening(roots, describes), lines: lines}
}

func codexOpening(roots []string, describes bool) string {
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

// fit keeps the bare lines that fit. If all do, the texts take what is left in
// turns, a character at a time.
func (d *codexDraft) fit(limit int) {
	d.kept, d.used, d.wanted = make([]int, len(d.lines)), d.table, d.table
	for i, l := range d.lines {
		if d.wanted += l.cost(len(l.text)); d.used+l.cost(0) <= limit {
			d.used += l.cost(0)
		} else {
			d.kept[i] = omittedLine
			d.omitted++
		}
	}
	for grown := d.omitted == 0; grown; {
		grown = false
		for i, l := range d.lines {
			_, size := utf8.DecodeRuneInString(l.text[d.kept[i]:])
			if more := l.cost(d.kept[i]+size) - l.cost(d.kept[i]); size > 0 && d.used+more <= limit {
				d.kept[i], d.used, grown = d.kept[i]+size, d.used+more, true
			}
		}
	}
	for i, l := range d.lines {
		d.lost += text.CodePoints.Len(l.text[max(d.kept[i], 0):])
	}
}
