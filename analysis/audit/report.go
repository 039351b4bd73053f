package audit

import (
	"fmt"
	"slices"
	"strings"

	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Caveat ends every report.
var Caveat = message.New("This is a static reading. It cannot see what code computes, imports or downloads, what is inside a binary, or what the prose asks the model to do.")

// Row is one line of a report. Its text is raw, as an ability's is.
type Row struct {
	Group Group
	Text  message.Message
	Path  string // where the first thing in Text stands; "" for a count
	Line  int    // 0 where Text names the file
}

// The lengths past which a list ends in a count.
const (
	mostRows     = 8
	mostSubjects = 20
	mostNames    = 6
	mostInBrief  = 3
	mostComment  = 160 // characters
)

// Brief returns one line for a subject that is only text. For any other, ok is false.
func (s Subject) Brief() (line message.Message, ok bool) {
	if slices.ContainsFunc(s.Abilities, func(a Ability) bool { return a.Group < CommandHost }) {
		return message.Message{}, false
	}
	if line = message.New("only text"); s.Type == Plugin {
		line = message.New("%s outside its skills", line)
	}
	for _, run := range group.Adjacent(s.Abilities, func(a, b Ability) bool { return a.Group == b.Group }) {
		if g := run[0].Group; g == TextHost && len(s.Abilities) > mostInBrief && len(run) > 1 {
			line = message.New("%s; mentions %s", line, message.Count(len(run), "host"))
		} else {
			line = message.New("%s; %s %s", line, strings.TrimPrefix(g.Label().TODO(), "text "), some(texts(run), mostInBrief))
		}
	}
	return line, true
}

// AllRows returns a row for each ability.
func (s Subject) AllRows() []Row {
	rows := make([]Row, len(s.Abilities))
	for i, a := range s.Abilities {
		rows[i] = rowOf(a, a.Text)
	}
	return rows
}

// Rows returns the abilities in few lines. What runs unasked or is hidden is never
// shortened, nor are the hosts in its own code: an author could push one out of sight.
func (s Subject) Rows() (rows []Row) {
	for _, run := range group.Adjacent(s.Abilities, func(a, b Ability) bool { return a.Group == b.Group && a.packaged == b.packaged }) {
		switch g := run[0].Group; {
		case g > Hidden && run[0].packaged:
			said := text.Number(len(run)) + " in node_modules"
			if g == CodeHost || g == Binary {
				said += ": " + some(texts(run), mostInBrief)
			}
			rows = append(rows, Row{Group: g, Text: message.TODO(said)})
		case g == Unread:
			rows = append(rows, unreadRows(run)...)
		case g == SubagentTool && slices.Contains(texts(run), allTools):
			rows = append(rows, rowOf(run[slices.Index(texts(run), allTools)], allTools))
		case g == SubagentTool:
			rows = append(rows, rowOf(run[0], strings.Join(slices.Compact(slices.Sorted(slices.Values(texts(run)))), ", ")))
		case g > SubagentTool:
			rows = append(rows, rowOf(run[0], some(texts(run), mostNames)))
		case g == Granted || g == CodeVariable:
			for _, inFile := range group.Adjacent(run, func(a, b Ability) bool { return a.Path == b.Path }) {
				rows = append(rows, rowOf(inFile[0], strings.Join(texts(inFile), ", ")))
			}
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

func rowOf(a Ability, said string) Row {
	if a.Group == OnPath || a.Group == Script || a.Group == Binary || a.Group == Unread && a.Line == 1 {
		a.Line = 0
	}
	return Row{a.Group, message.TODO(said), a.Path, a.Line}
}

// fileRows gives the files of one folder one row.
func fileRows(run []Ability) (rows []Row) {
	folderOf := func(a Ability) string { return a.Text[:strings.LastIndexByte(a.Text, '/')+1] }
	run = slices.SortedStableFunc(slices.Values(run), func(a, b Ability) int {
		return strings.Compare(folderOf(a)+"\x00"+a.Text, folderOf(b)+"\x00"+b.Text)
	})
	for _, inFolder := range group.Adjacent(run, func(a, b Ability) bool { return folderOf(a) == folderOf(b) }) {
		names, folder := texts(inFolder), folderOf(inFolder[0])
		if len(names) == 1 || folder == "" {
			rows = append(rows, rowOf(inFolder[0], some(names, mostNames)))
			continue
		}
		for i := range names {
			names[i] = names[i][len(folder):]
		}
		rows = append(rows, rowOf(inFolder[0], "in "+folder+": "+some(names, mostNames)))
	}
	return rows
}

// unreadRows gives the items of one series one row.
func unreadRows(run []Ability) (rows []Row) {
	items := map[string][]string{}
	for _, a := range run {
		if a.series != "" && !slices.Contains(items[a.series][:min(len(items[a.series]), mostNames)], a.item) {
			items[a.series] = append(items[a.series], a.item)
		}
	}
	for _, a := range run {
		switch all, waits := items[a.series]; {
		case a.series == "" || len(all) == 1:
			rows = append(rows, rowOf(a, a.Text))
		case waits:
			rows = append(rows, rowOf(a, a.series+some(all, mostNames)))
		}
		delete(items, a.series)
	}
	return rows
}

func commentRows(run []Ability) (rows []Row) {
	for _, a := range run {
		whole := text.Mask(a.Text) // a key that is cut would not be known as one
		said := text.CodePoints.Cut(whole, mostComment)
		if rest := text.CodePoints.Len(whole[len(said):]); rest > mostComment/2 {
			whole = said + "… (" + text.Count(rest, "more character") + ")"
		}
		rows = append(rows, rowOf(a, whole))
	}
	return rows
}

func capped(rows []Row) []Row {
	if len(rows) <= mostRows+1 {
		return rows
	}
	return append(rows[:mostRows], Row{Group: rows[0].Group, Text: message.New("and %s", message.Count(len(rows)-mostRows, "more row"))})
}

// Totals returns the line that counts the subjects of a report.
func Totals(subjects []Subject) message.Message {
	counts, unasked := map[Type]int{}, 0
	for _, s := range subjects {
		if counts[s.Type]++; len(s.Abilities) > 0 && s.Abilities[0].Group <= Granted {
			unasked++
		}
	}
	line := text.Count(counts[Skill], "skill")
	if counts[Plugin] > 0 {
		line += " and " + text.Count(counts[Plugin], "plugin")
	}
	if unasked > 0 {
		line += fmt.Sprintf("; %s with something that runs or is granted unasked", text.Number(unasked))
	}
	return message.New("%s.", line)
}

// Shown orders subjects by the first thing that each may do. A long report
// leaves out the plugins that add nothing to their skills.
func Shown(subjects []Subject) []Subject {
	if len(subjects) > mostSubjects {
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

func texts(abilities []Ability) (all []string) {
	for _, a := range abilities {
		all = append(all, a.Text)
	}
	return all
}

func some(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + text.Number(len(names)-most) + " more"
}
