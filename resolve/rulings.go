package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file holds what settings, and the files that a session touches, do to a verdict.

// bar keeps a whole source from loading.
type bar struct {
	verb string // what the setting does to it: "locks out project skills"
	by   Place
}

// ruled records a setting that bears on the skill. With an effect it is told
// to the author, as advice, since somebody chose it.
func (v *Verdict) ruled(by Place, verb, effect string) string {
	cause := v.resolution.cite(by) + " " + verb
	v.rulings = append(v.rulings, cause)
	if effect != "" {
		note := Note{Kind: "settings-rule", Span: v.reading.idSpan(), Impact: Advice, Effect: effect, Cause: cause}
		if by.Path != "" {
			note.Related = []Place{{by.Path, by.Span, "decides it"}}
		}
		v.notes = append(v.notes, note)
	}
	return cause
}

// hideBy takes a skill off the model's list because of a setting.
func (v *Verdict) hideBy(by Place, verb string) {
	v.Status, v.Reason = Hidden, v.ruled(by, verb, "keep this skill from the model")
}

// refuseBy leaves a skill on the list, where a deny rule refuses its calls.
func (v *Verdict) refuseBy(by Place) {
	v.Approval, v.refused = false, true
	if cause := v.ruled(by, "denies it", "refuse a call of this skill"); v.Status == Listed {
		v.Reason = cause
	}
}

// barIf returns a bar if a variable of the environment is on.
func (s *setup) barIf(variable, verb string) *bar {
	if !s.envSet(variable) {
		return nil
	}
	return &bar{verb, Place{Label: variable}}
}

// hide takes a listed skill off the list.
func (v *Verdict) hide(reason string) {
	if v.Status == Listed {
		v.Status, v.Reason = Hidden, reason
	}
}

// readGates reads the globs that a skill waits for.
func (r *reading) readGates(globs []item) {
	r.globs = globs
	for _, g := range globs {
		r.gates = append(r.gates, g.text)
		err := glob.Check(g.text)
		if err == nil {
			continue
		}
		note := Note{Kind: "glob-invalid", Span: g.span, Impact: Alters, Effect: "match no file with this glob", Cause: text.Quote(g.text) + " " + err.Error()}
		if r.kind("paths") != tree.List && glob.Check(r.text("paths")) == nil {
			note.Cause, note.Advice = "a string is split at each comma, even between braces", "Write paths as a list."
		}
		if !slices.ContainsFunc(r.notes, func(n Note) bool { return n.Kind == note.Kind && n.Cause == note.Cause }) {
			r.noteOn("paths", note)
		}
	}
}

// GateAt returns the glob of paths that stands at an offset, as the runtime reads it.
func (v *Verdict) GateAt(offset int) (pattern string, span text.Span) {
	for _, g := range v.reading.globs {
		if !g.span.Empty() && g.span.Touches(offset) {
			pattern, span = g.text, g.span
		}
	}
	return pattern, span
}

// await hides a skill that waits for a file, unless such a file is touched.
func (v *Verdict) await() {
	site := v.resolution.Site
	touched := site.world.host.Touching
	if dir := v.source.late; dir != "" {
		if v.activated = slices.ContainsFunc(touched, func(file string) bool { return files.Within(dir, file) }); !v.activated {
			v.hide("it is found only once a tool touches a file below " + site.Show(dir))
		}
	}
	gates := v.reading.gates
	if len(gates) == 0 {
		return
	}
	open := false
	for _, file := range touched {
		rel, inside := files.Below(site.Launch, file)
		switch i := slices.IndexFunc(gates, func(g string) bool { return glob.Match(g, rel) }); {
		case !inside:
			v.rulings = append(v.rulings, site.Show(file)+" lies outside the launch folder, so paths cannot match it")
		case i < 0:
			v.rulings = append(v.rulings, rel+" matches no glob in paths; a glob has to cover the whole path")
		default:
			open, v.rulings = true, append(v.rulings, rel+" matches "+gates[i]+" in paths")
		}
	}
	if v.activated = open; !open {
		v.hide("it waits until a tool touches a file that matches " + text.Excerpt(strings.Join(gates, " or ")))
	}
}
