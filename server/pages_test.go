package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
)

// MarkPage matches skillsp/KINDPage for the current file, drawn as text: a link
// is [text](file:line), a tone <tone>, a section's name {name}, and the open skill's item starts with ▶.
func (e *editor) MarkPage(kind string, wants ...string) {
	e.matchPage(kind, object{"uri": e.file}, wants)
}

// MarkAuditWith matches the audit's page when the request has the unsaved text of a file that is not open.
func (e *editor) MarkAuditWith(name, content string, wants ...string) {
	e.matchPage("audit", object{"uri": e.file, "unsaved": []object{{"uri": e.uri(name), "text": content}}}, wants)
}

func (e *editor) matchPage(kind string, params object, wants []string) {
	var got page
	e.call("skillsp/"+kind+"Page", params, &got)
	var out strings.Builder
	draw := func(lines [][]phrase) {
		for _, line := range lines {
			for _, p := range line {
				switch {
				case p.URI != "":
					fmt.Fprintf(&out, "[%s](%s:%d)", p.Text, e.short(string(p.URI)), p.Line)
				case p.Tone == "cut":
					out.WriteString("<cut>" + p.Text)
				default:
					out.WriteString(p.Text)
				}
			}
			out.WriteString("\n")
		}
	}
	out.WriteString("# " + got.Title + "\n")
	for _, s := range got.Sections {
		fmt.Fprintf(&out, "## %s <%s>\n", s.Title, s.Tone)
		if s.Name != "" {
			out.WriteString("{" + s.Name + "}\n")
		}
		draw(s.Facts)
		if s.Bar != nil {
			fmt.Fprintf(&out, "bar %d of %d\n", s.Bar.Own, s.Bar.Limit)
		}
		for _, item := range s.Items {
			if item.Current {
				out.WriteString("▶")
			}
			out.WriteString(item.Label + "|")
			draw(item.Lines)
		}
	}
	e.match(out.String()+strings.Join(got.Notes, "\n"), wants)
}

// MarkAudit matches the text of the command skillsp.audit for the current file.
func (e *editor) MarkAudit(wants ...string) {
	var got string
	e.call("workspace/executeCommand", object{"command": auditCommand, "arguments": []object{{"uri": e.file}}}, &got)
	e.match(got, wants)
}

// MarkInstalled matches the text of skillsp/installed, which is asked for without a file.
func (e *editor) MarkInstalled(wants ...string) {
	var got string
	e.call("skillsp/installed", object{}, &got)
	e.match(got, wants)
}

// MarkZip writes an archive with one entry.
func (e *editor) MarkZip(name, entry, content string) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	file, err := writer.Create(entry)
	e.must(err)
	_, err = file.Write([]byte(content))
	e.must(err)
	e.must(writer.Close())
	e.MarkWrite(name, packed.String())
}
