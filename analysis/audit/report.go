package audit

import (
	"slices"
	"strings"

	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Caveat ends every report.
var Caveat = message.New("An audit cannot see what code computes or downloads, or what the prose asks.")

// Row is one line of a report. Its text is raw, as an ability's is.
type Row struct {
	Group Group
	Text  message.Message
	Path  string // the file of the first thing in Text; "" for a count
	Line  int    // 0 where Text names the file
}

// A list that is longer than its limit ends with a count of the rest.
const (
	maxRows     = 8
	maxSubjects = 20
	maxNames    = 6
	maxInBrief  = 3
	maxComment  = 160 // characters
)

// Brief returns one line for a subject that is only text, apart from a shared grant. For any other, ok is false.
func (s Subject) Brief() (line message.Message, ok bool) {
	if s.sharedGrant > 0 {
		s.Abilities = slices.DeleteFunc(slices.Clone(s.Abilities), isGrant)
	}
	if slices.ContainsFunc(s.Abilities, func(a Ability) bool { return a.Group < CommandHost }) {
		return message.Message{}, false
	}
	clauses := []message.Message{message.New("only text")}
	if s.Type == Plugin {
		clauses[0] = message.New("only text outside its skills")
	}
	if s.sharedGrant > 0 {
		clauses[0] = message.New("only text and %s", grantName(s.sharedGrant))
	}
	for _, run := range group.Adjacent(s.Abilities, func(a, b Ability) bool { return a.Group == b.Group }) {
		names := some(texts(run), maxInBrief)
		switch {
		case run[0].Group == CommandHost:
			clauses = append(clauses, message.New("examples call %s", names))
		case run[0].Group == TextVariable:
			clauses = append(clauses, message.New("examples read %s", names))
		case len(s.Abilities) > maxInBrief && len(run) > 1:
			clauses = append(clauses, message.New("mentions %s", message.Count(len(run), "host")))
		default:
			clauses = append(clauses, message.New("mentions %s", names))
		}
	}
	return message.Clauses(clauses...), true
}

// AllRows returns a row for each ability.
func (s Subject) AllRows() []Row {
	rows := make([]Row, len(s.Abilities))
	for i, a := range s.Abilities {
		rows[i] = rowOf(a, a.Text)
	}
	return rows
}

// Rows returns the abilities in few lines. It never shortens what runs without asking, what is hidden,
// or the effects and hosts of the subject's own code. Otherwise an author could hide one in a long list.
func (s Subject) Rows() (rows []Row) {
	for _, run := range group.Adjacent(s.Abilities, func(a, b Ability) bool { return a.Group == b.Group && a.packaged == b.packaged }) {
		g := run[0].Group
		switch {
		case g > Hidden && run[0].packaged:
			said := message.New("%s in node_modules", message.Number(len(run)))
			if g == CodeHost || g == Binary || run[0].Kind == "file" || g == Program {
				said = message.New("%s: %s", said, some(texts(firstOfEach(run)), maxInBrief))
			}
			rows = append(rows, Row{Group: g, Text: said})
		case g == Unread:
			rows = append(rows, unreadRows(run)...)
		case g == SubagentTool && slices.Contains(texts(run), allTools):
			rows = append(rows, rowOf(run[slices.Index(texts(run), allTools)], allTools))
		case g == SubagentTool:
			tools := slices.SortedFunc(slices.Values(texts(run)), message.Compare)
			rows = append(rows, rowOf(run[0], message.Series(slices.Compact(tools))))
		case g > SubagentTool:
			rows = append(rows, rowOf(run[0], some(texts(run), maxNames)))
		case g == Granted && s.sharedGrant > 0:
			rows = append(rows, rowOf(run[0], grantName(s.sharedGrant)))
		case g == Granted:
			rows = append(rows, grantRows(run)...)
		case g == Program && len(byFile(run)) > maxRows:
			programs := firstOfEach(run)
			rows = append(rows, Row{Group: g, Text: message.New("in %s: %s", message.Count(len(byFile(run)), "script"), message.Series(texts(programs)))})
		case g == Program || g == CodeVariable:
			rows = append(rows, rowsByFile(run)...)
		case run[0].Kind == "file":
			rows = append(rows, Subject{Abilities: firstOfEach(run)}.AllRows()...)
		case g == OnPath || g == Script || g == Binary:
			rows = append(rows, capped(fileRows(run))...)
		case g == Comment:
			rows = append(rows, capped(commentRows(run))...)
		default:
			rows = append(rows, Subject{Abilities: run}.AllRows()...)
		}
	}
	return rows
}

func byFile(run []Ability) [][]Ability {
	return group.Adjacent(run, func(a, b Ability) bool { return a.Path == b.Path })
}

func rowsByFile(run []Ability) (rows []Row) {
	for _, inFile := range byFile(run) {
		rows = append(rows, rowOf(inFile[0], message.Series(texts(inFile))))
	}
	return rows
}

// firstOfEach leaves out the abilities whose text an earlier one has.
func firstOfEach(run []Ability) []Ability {
	seen := map[message.Message]bool{}
	return slices.DeleteFunc(slices.Clone(run), func(a Ability) bool {
		known := seen[a.Text]
		seen[a.Text] = true
		return known
	})
}

func rowOf(a Ability, said message.Message) Row {
	if a.Group == OnPath || a.Group == Script || a.Group == Binary || a.Group == Unread && a.Line == 1 {
		a.Line = 0
	}
	return Row{a.Group, said, a.Path, a.Line}
}

// fileRows gives the files of one folder one row.
func fileRows(run []Ability) (rows []Row) {
	folderOf := func(a Ability) string { return a.Name[:strings.LastIndexByte(a.Name, '/')+1] }
	run = slices.SortedStableFunc(slices.Values(run), func(a, b Ability) int {
		return strings.Compare(folderOf(a)+"\x00"+a.Name, folderOf(b)+"\x00"+b.Name)
	})
	for _, inFolder := range group.Adjacent(run, func(a, b Ability) bool { return folderOf(a) == folderOf(b) }) {
		folder := folderOf(inFolder[0])
		if len(inFolder) == 1 || folder == "" {
			rows = append(rows, rowOf(inFolder[0], some(texts(inFolder), maxNames)))
			continue
		}
		names := make([]string, len(inFolder))
		for i, a := range inFolder {
			names[i] = a.Name[len(folder):]
		}
		rows = append(rows, rowOf(inFolder[0], message.New("in %s: %s", folder, some(names, maxNames))))
	}
	return rows
}

// series is a set of things that were not read for the same reason.
type series struct {
	kind seriesKind
	file message.Path // only for unknownKeys
}

type seriesKind int

const (
	noSeries seriesKind = iota
	missingPlugins
	dependentPlugins
	unknownKeys
	unloadedSettings
	unknownFiles
	otherLanguages
)

// describe returns the text of the row that lists the items of the series.
func (s series) describe(items message.Message) message.Message {
	switch s.kind {
	case missingPlugins:
		return message.New("plugins whose folders are not among the marketplace's files: %s", items)
	case dependentPlugins:
		return message.New("plugins that are turned on too: %s", items)
	case unknownKeys:
		return message.New("%s: the unknown keys %s", s.file, items)
	case unloadedSettings:
		return message.New("files with commands that no known runtime loads: %s", items)
	case otherLanguages:
		return message.New("the programs and files of scripts in other languages: %s", items)
	default:
		return message.New("files of unknown kinds: %s", items)
	}
}

// unreadRows gives the items of one series one row.
func unreadRows(run []Ability) (rows []Row) {
	items := map[series][]string{}
	for _, a := range run {
		if a.series.kind != noSeries && !slices.Contains(items[a.series][:min(len(items[a.series]), maxNames)], a.item) {
			items[a.series] = append(items[a.series], a.item)
		}
	}
	for _, a := range run {
		all, pending := items[a.series]
		switch {
		case a.series.kind == noSeries || len(all) == 1:
			rows = append(rows, rowOf(a, a.Text))
		case pending:
			rows = append(rows, rowOf(a, a.series.describe(some(all, maxNames))))
		}
		delete(items, a.series)
	}
	return rows
}

func commentRows(run []Ability) (rows []Row) {
	for _, a := range run {
		whole := text.Mask(a.Name) // mask first, because a key that is cut short is not recognized
		said := text.CodePoints.Cut(whole, maxComment)
		comment := message.Verbatim(whole)
		if rest := text.CodePoints.Len(whole[len(said):]); rest > maxComment/2 {
			comment = message.New("%s… (%s)", said, message.Count(rest, "more character"))
		}
		rows = append(rows, rowOf(a, comment))
	}
	return rows
}

func capped(rows []Row) []Row {
	if len(rows) <= maxRows+1 {
		return rows
	}
	return append(rows[:maxRows], Row{Group: rows[0].Group, Text: message.New("and %s", message.Count(len(rows)-maxRows, "more row"))})
}

// Totals returns the line that counts the subjects of a report.
func Totals(subjects []Subject) message.Message {
	counts := map[Type]int{}
	automatic := 0
	for _, s := range subjects {
		counts[s.Type]++
		if len(s.Abilities) > 0 && s.Abilities[0].Group <= Granted {
			automatic++
		}
	}
	line := message.Count(counts[Skill], "skill")
	if counts[Plugin] > 0 {
		line = message.And([]message.Message{line, message.Count(counts[Plugin], "plugin")})
	}
	if automatic > 0 {
		line = message.Clauses(line, message.New("%s with something that runs or is allowed without asking", message.Number(automatic)))
	}
	return message.Sentence(line)
}

// ForDisplay orders subjects by the first thing that each may do. A long report
// leaves out the plugins that add nothing to their skills.
func ForDisplay(subjects []Subject) []Subject {
	if len(subjects) > maxSubjects {
		subjects = slices.DeleteFunc(slices.Clone(subjects), func(s Subject) bool { return s.Type == Plugin && len(s.Abilities) == 0 })
	}
	weight := func(s Subject) Group {
		if len(s.Abilities) == 0 {
			return TextVariable
		}
		return min(s.Abilities[0].Group, TextVariable)
	}
	return slices.SortedStableFunc(slices.Values(subjects), func(a, b Subject) int { return int(weight(a) - weight(b)) })
}

func texts(abilities []Ability) (all []message.Message) {
	for _, a := range abilities {
		all = append(all, a.Text)
	}
	return all
}

// some lists the first names up to a limit, and counts the rest. It never counts a single name.
func some[T message.Item](names []T, limit int) message.Message {
	if len(names) <= limit+1 {
		return message.Series(names)
	}
	return message.AndMore(names, limit)
}
