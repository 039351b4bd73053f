package openclaw

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

func read(r *frontmatter.File) {
	r.Describe(r.Text("description"))
	r.ID = cmp.Or(r.Text("name"), strings.TrimSpace(r.Stem))
	if manifest := manifestOf(r.Reading); manifest != nil {
		r.Own = gatesIn(manifest)
	}
	if r.Status == driver.Skipped {
		return
	}
	if name := r.Text("name"); name != "" {
		r.CheckPortableName(name)
	}
	r.Manual = isOneOf(r.Fields.Get(driver.ManualKey), "true", "1", "yes", "on")
	if r.Manual {
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	}
	r.CheckReachable(r.Manual, isOneOf(r.Fields.Get("user-invocable"), "false", "0", "no", "off"))
	checkGates(r)
}

func isOneOf(value *tree.Node, words ...string) bool {
	return value != nil && slices.Contains(words, strings.ToLower(value.Text))
}

// checkGates notes the gates that do not work as they are written. One that works is not a problem.
func checkGates(r *frontmatter.File) {
	written, g := manifestIn(r.Doc.Front.Root.Get("metadata")), gatesOf(&r.Summary)
	if written != nil && r.Own == nil {
		r.NoteOn("metadata", driver.Note{
			Rule: rule.YAMLMisread, Impact: driver.Alters, Effect: message.New("ignore this metadata and its gates"),
			Cause:  message.New("it reads a map that starts on the line of its key as JSON5, and reads only that line"),
			Advice: message.New("Start the map on the next line, indented."),
		})
	}
	if len(g.os) > 0 && !slices.ContainsFunc(g.os, func(os string) bool { return slices.Contains(platforms, os) }) {
		note := driver.Note{
			Rule: rule.FieldValue, Impact: driver.Alters, Effect: message.New("hide this skill on every system"),
			Cause: message.New("os names no system that it knows"), Advice: message.New("Write darwin, linux or win32."),
		}
		if os := written.Get("os"); os != nil {
			note.Span = os.Span
		}
		r.NoteOn("metadata", note)
	}
}

// platforms are the values of Node's process.platform.
var platforms = []string{"darwin", "linux", "win32", "aix", "android", "freebsd", "netbsd", "openbsd", "sunos"}
