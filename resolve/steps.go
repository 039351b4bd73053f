package resolve

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// Step is one stage on a skill's way to the model, with its outcome in words.
type Step struct{ Name, Text, Advice string }

const noRestart = "an edit needs no restart"

// Launch returns the folder from which the runtime is taken to start, or "" if
// that makes no difference.
func (v *Verdict) Launch() string {
	if v.resolution == nil || !v.Runtime.Scans() {
		return ""
	}
	return v.resolution.Launch
}

// Home returns the folder in which the skill counts as installed, if it lies elsewhere.
func (v *Verdict) Home() string {
	if v.Launch() == "" || v.source.guest == "" {
		return ""
	}
	return v.Runtime.reads[0]
}

// Steps returns the stages that the file reaches, in order.
func (v *Verdict) Steps() []Step {
	if v.resolution == nil {
		return []Step{{Name: "found", Text: "no: " + v.Reason}}
	}
	steps := []Step{{Name: "found", Text: v.foundStep()}}
	if v.Path != "" {
		steps = append(steps, Step{Name: "parsed", Text: v.parsedStep()})
	}
	if v.reading.status != Skipped {
		steps = append(steps, Step{Name: "ID", Text: v.idStep()}, Step{Name: "rivals", Text: v.rivalsStep()})
	}
	if v.loads() || len(v.rulings) > 0 {
		steps = append(steps, Step{Name: "rules", Text: cmp.Or(strings.Join(v.rulings, "\n"), "no setting bears on it")})
	}
	steps = append(steps, Step{Name: "listed", Text: v.listedStep()})
	if v.loads() {
		steps = append(steps, Step{Name: "approval", Text: v.approvalStep()})
	}
	if v.Path != "" && v.resolution.steps != nil {
		steps = append(steps, v.resolution.steps(v)...)
	}
	return steps
}

func (v *Verdict) foundStep() string {
	switch src := v.source; {
	case v.Path == "":
		return "it is built in"
	case !v.Runtime.Scans():
		return "it looks in no folder, and takes the skill that it is given"
	case src.guest != "":
		return "not where it lies, so it is judged as if it were in " + v.Runtime.reads[0]
	case src.named != Place{}:
		return "in " + v.Source + ", named by " + v.resolution.cite(src.named)
	case src.layer == pluginLayer:
		return "in " + v.Source + ", once its plugin is installed"
	default:
		return "in " + v.Source
	}
}

func (v *Verdict) parsedStep() string {
	r := v.reading
	switch keys := slices.Concat(r.harm.lost, r.harm.changed); {
	case r.status == Skipped:
		return "it is skipped: " + r.reason
	case len(keys) > 0:
		return "it loses or misreads " + text.Join(keys, "and")
	case len(r.fields.Entries()) == 0:
		return "it finds no fields"
	default:
		return "yes"
	}
}

func (v *Verdict) idStep() string {
	r := v.reading
	if r.doc == nil {
		return v.ID
	}
	switch name := r.doc.Front.Root.Get("name").Str(); {
	case r.id != r.stem && name != "":
		return v.ID + ", from name (" + v.resolution.Where(v.Path, r.doc.ValueSpan("name")) + ")"
	case name != "" && name != r.id:
		return v.ID + ", from its folder or file; the name " + text.Quote(name) + " is not the ID"
	default:
		return v.ID
	}
}

func (v *Verdict) rivalsStep() string {
	var lines []string
	rivals := slices.Concat(v.resolution.namesakes(v.ID), v.resolution.namesakes(v.reading.stem))
	for _, other := range slices.Backward(v.resolution.verdicts) {
		if !slices.Contains(rivals, other) || other.ID != v.ID && other.ShadowedBy != v && v.ShadowedBy != other {
			continue
		}
		line := text.Number(len(lines)+1) + ". " + cmp.Or(v.resolution.Show(other.Path), "the built-in skill") + ": " + string(other.Status)
		if other == v {
			line += " (this one)"
		}
		lines = append(lines, line)
	}
	if len(lines) < 2 {
		return "none"
	}
	return strings.Join(lines, "\n")
}

func (v *Verdict) listedStep() string {
	entry, ok := v.Entry()
	if !ok {
		return "no: " + v.Reason
	}
	cost := text.Count(entry.Tokens(), "token")
	if entry.Estimate {
		return "yes, for about " + cost
	}
	if entry.Cut {
		cost += ", cut"
	}
	return "yes, for " + cost + ":\n" + entry.Text
}

func (v *Verdict) approvalStep() string {
	switch sensitive := text.Join(v.reading.sensitive, "and"); {
	case v.Approval && sensitive != "":
		return "needed, because it sets " + sensitive + " (" + v.resolution.Where(v.Path, v.reading.keySpan(v.reading.sensitive[0])) + ")"
	case v.Approval:
		return "needed"
	case v.refused:
		return "none is asked for: every call is refused"
	default:
		return "not needed"
	}
}
