package views

import (
	"path/filepath"
	"slices"
	"strconv"

	"skillsp/analysis/audit"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Audit says what the skills and plugins in a folder or an archive may do, or the one that contains a file.
func Audit(view *files.View, path string) Report {
	report := Report{Title: message.New("Audit").String(), Subject: path}
	if path == "" {
		report.note(message.New("Open a skill, or choose a folder or a ZIP, and ask again."))
		return report
	}
	name := filepath.Base(path)
	var found audit.Report
	err := view.Readable(path)
	if err == nil {
		found, err = audit.Run(view, path)
	}
	if err != nil {
		report.note(message.New("Cannot read %s: %s.", name, err))
		return report
	}
	name = auditedName(found)
	report.Title = printable(message.New("What %s may do", name))
	shared, shown := audit.ShareGrants(audit.ForDisplay(found.Subjects))
	for _, grant := range shared {
		report.Sections = append(report.Sections, Section{
			Title: grant.Name.String(), Tone: toneWarning,
			Facts: []Line{{phrase(grant.Skills.String(), "")}},
			Items: auditItems(view, audit.Subject{}, []audit.Row{grant.Row}),
		})
	}
	for _, s := range shown {
		report.Sections = append(report.Sections, auditSections(view, found.Root, s)...)
	}
	if !slices.ContainsFunc(found.Subjects, func(s audit.Subject) bool { return s.Type != audit.Other }) {
		report.note(message.New("There is no skill in %s.", name))
	} else if len(found.Subjects) > 1 {
		report.note(audit.Totals(found.Subjects))
	}
	if !found.NotRead.IsZero() {
		report.note(message.New("Not read: %s", found.NotRead))
	}
	report.note(audit.Caveat)
	return report
}

// auditedName returns the ID of the only skill, or of the plugin that contains all others, or else the name of the folder or archive.
func auditedName(found audit.Report) string {
	for _, s := range found.Subjects {
		isWhole := len(found.Subjects) == 1 || s.Type == audit.Plugin && s.Path == found.Root
		if isWhole && s.Type != audit.Other {
			return text.Excerpt(s.ID)
		}
	}
	return filepath.Base(found.Root)
}

// auditSections returns a subject's rows and, if those leave something out, all of its abilities.
func auditSections(view *files.View, root string, s audit.Subject) []Section {
	section := Section{Title: text.Printable(text.Excerpt(s.ID))}
	if s.Type == audit.Plugin {
		section.Title = message.New("%s (plugin)", section.Title).String()
	}
	section.Name = section.Title
	where := phrase(files.Show(files.Parent(root), s.Path), toneFaint)
	where.Path = openable(view, s, s.Path)
	section.Facts = []Line{{where}}
	if brief, ok := s.Brief(); ok {
		section.Facts[0] = append(section.Facts[0], phrase(" · "+brief.String(), ""))
	} else {
		section.Items = auditItems(view, s, s.Rows())
		if s.Abilities[0].Group <= audit.Unread {
			section.Tone = toneWarning
		}
	}
	if len(s.Abilities) == 0 || len(section.Items) > 0 && len(s.Rows()) == len(s.Abilities) {
		return []Section{section}
	}
	title := message.New("Each ability with its location (%s)", message.Number(len(s.Abilities)))
	return []Section{section, {Title: title.String(), Folded: true, Items: auditItems(view, s, s.AllRows())}}
}

func auditItems(view *files.View, s audit.Subject, rows []audit.Row) (items []Item) {
	single := map[audit.Row]bool{}
	for _, row := range s.AllRows() {
		single[row] = true
	}
	for i, row := range rows {
		if i == 0 || rows[i-1].Group != row.Group {
			items = append(items, Item{Label: row.Group.Label().String()})
		}
		item, line := &items[len(items)-1], Line{phrase(row.Text.String(), toneQuote)}
		if row.Group <= audit.Unread {
			item.Tone = toneWarning
		}
		if row.Line > 0 {
			place := phrase(files.Show(s.Dir(), row.Path)+":"+strconv.Itoa(row.Line), toneFaint)
			place.Path = openable(view, s, row.Path)
			place.Line = row.Line
			line = append(line, Phrase{Text: "  "}, place)
		} else if single[row] && row.Group != audit.Binary {
			line[0].Path = openable(view, s, row.Path)
		}
		item.Lines = append(item.Lines, line)
	}
	return items
}

// openable returns the path, or "" if it is in an archive or leads out of its subject.
func openable(view *files.View, s audit.Subject, path string) string {
	if view.IsFile(path) && files.Within(view.Real(s.Dir()), view.Real(path)) {
		return path
	}
	return ""
}
