package views

import (
	"fmt"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Report is a page for an editor to draw. It has no markup, and all of its text is printable.
type Report struct {
	Title    string
	Subject  string // the file or folder that it is about, if there is one
	Sections []Section
	Notes    []string // they end the page
}

// Section is the part of a report about one runtime, skill or plugin.
type Section struct {
	Title  string
	Name   string // its short name in the page's list of sections; "" leaves it out
	Tone   Tone
	Folded bool // it adds detail to the section before it
	Facts  []Line
	Bar    *Bar
	Items  []Item
}

// Item is a few lines under one label.
type Item struct {
	Label   string
	Tone    Tone
	Current bool // it is the open skill's
	Lines   []Line
}

// Bar is the use of a budget, in any one unit. Own is a part of Used, which may pass Limit.
type Bar struct{ Own, Used, Limit int }

// Line is a line of a report.
type Line []Phrase

// Phrase is a part of a line. With a Path it is a link.
type Phrase struct {
	Text string
	Tone Tone
	Path string
	Line int // from 1; 0 for the whole file
}

// Tone says how a part of a report stands out.
type Tone string

// The tones.
const (
	toneGood    Tone = "good"
	toneWarning Tone = "warning"
	toneError   Tone = "error"
	toneFaint   Tone = "faint"
	toneQuote   Tone = "quote" // as it is written in a file, or as the model gets it
	toneCut     Tone = "cut"   // the model does not get it
)

func phrase(raw string, tone Tone) Phrase { return Phrase{Text: text.Printable(raw), Tone: tone} }

// sentence returns a line that is one message.
func sentence(m message.Message, tone Tone) Line { return Line{phrase(m.String(), tone)} }

// printable returns a message as text that is safe to show.
func printable(m message.Message) string { return text.Printable(m.String()) }

// note adds a message to the end of the page.
func (r *Report) note(m message.Message) { r.Notes = append(r.Notes, printable(m)) }

// quotedLines keeps the lines of a text apart.
func quotedLines(raw string) (lines []Line) {
	for line := range strings.SplitSeq(text.PrintableLines(strings.Trim(raw, "\r\n")), "\n") {
		lines = append(lines, Line{{Text: line, Tone: toneQuote}})
	}
	return lines
}

func (l Line) String() string {
	var out strings.Builder
	for _, p := range l {
		out.WriteString(p.Text)
	}
	return out.String()
}

// Text writes a report as plain text, without its folded sections.
func (r Report) Text() string {
	var out strings.Builder
	for _, s := range r.Sections {
		if s.Folded {
			continue
		}
		out.WriteString(s.Title + "\n")
		for _, fact := range s.Facts {
			out.WriteString("  " + fact.String() + "\n")
		}
		for _, item := range s.Items {
			label := item.Label
			for _, line := range item.Lines {
				fmt.Fprintf(&out, "  %-15s  %s\n", label, line)
				label = ""
			}
		}
		out.WriteString("\n")
	}
	return out.String() + strings.Join(r.Notes, "\n") + "\n"
}
