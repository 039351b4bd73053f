package engine

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
)

// Launch returns the folder from which the runtime is taken to start, or "" if
// that makes no difference.
func (v *Verdict) Launch() string {
	if v.resolution == nil || !v.Runtime.Scans() {
		return ""
	}
	return v.draft.setup.Launch
}

// Home returns the folder in which the skill counts as installed, if it lies elsewhere.
func (v *Verdict) Home() string {
	if v.Launch() == "" || v.draft.Source.Uninstalled == "" {
		return ""
	}
	return v.Runtime.model.Reads[0]
}

// StepFiles returns the other files that the steps name; "" stands for the environment.
func (v *Verdict) StepFiles() (paths []string) {
	for _, step := range v.Steps() {
		paths = append(paths, step.Files...)
	}
	return paths
}

// Steps returns the stages that the file reaches, in order.
func (v *Verdict) Steps() []driver.Step {
	if v.resolution == nil {
		return []driver.Step{{Name: "found", Text: message.New("no: %s", v.Reason)}}
	}
	steps := []driver.Step{{Name: "found", Text: message.TODO(v.foundStep())}}
	if src := v.draft.Source; src != nil && src.Named.Path != "" {
		steps[0].Files = []string{src.Named.Path}
	}
	if v.Path != "" {
		steps = append(steps, driver.Step{Name: "parsed", Text: message.TODO(v.parsedStep())})
	}
	if v.draft.Reading.Status != driver.Skipped {
		steps = append(steps, driver.Step{Name: "ID", Text: message.TODO(v.idStep())}, v.rivalsStep())
	}
	if v.SameAs != nil {
		return append(steps, driver.Step{Name: "listed", Text: v.Reason, Files: []string{v.SameAs.Path}})
	}
	if v.draft.Loads() || len(v.draft.Rulings) > 0 {
		steps = append(steps, driver.Step{Name: "rules", Text: cmp.Or(message.TODO(strings.Join(v.draft.Rulings, "\n")), message.New("no setting bears on it")), Files: slices.Clone(v.draft.RuledBy)})
	}
	if excluded := v.draft.Source.Exclusion; excluded != nil && excluded.Reported && excluded.By.Path != "" {
		steps = append(steps, v.lineStep(excluded.By))
	}
	steps = append(steps, driver.Step{Name: "listed", Text: message.TODO(v.listedStep())})
	if v.draft.Loads() {
		steps = append(steps, driver.Step{Name: "approval", Text: message.TODO(v.approvalStep())})
	}
	if v.Path != "" && v.draft.setup.Steps != nil {
		steps = append(steps, v.draft.setup.Steps(&v.draft.Draft)...)
	}
	return steps
}

// lineStep quotes the fault in another file that keeps the skill from loading.
func (v *Verdict) lineStep(by driver.Place) driver.Step {
	site := v.resolution.site
	src, where := site.View.Read(by.Path).Text, site.Where(by.Path, by.Span)
	line := text.LineAt(src, by.Span.Start)
	quoted := text.Excerpt(strings.TrimSpace(text.Mask(src[line.Start:line.End])))
	return driver.Step{Name: "line", Text: message.New("%s: %s", where, quoted), Advice: message.New("Mend %s; skillsp check says how.", where), Files: []string{by.Path}}
}

func (v *Verdict) foundStep() string {
	switch src := v.draft.Source; {
	case v.Path == "":
		return "it is built in"
	case !v.Runtime.Scans():
		return "it looks in no folder, and takes the skill that it is given"
	case src.Uninstalled != "":
		return "not where it lies, so it is judged as if it were in " + v.Runtime.model.Reads[0]
	case src.Named != driver.Place{}:
		return "in " + v.Source.TODO() + ", named by " + v.draft.setup.Cite(src.Named).TODO()
	case src.Layer == driver.PluginLayer && !v.draft.setup.scans(src):
		return "in " + v.Source.TODO() + ", once its plugin is installed"
	default:
		return "in " + v.Source.TODO()
	}
}

func (v *Verdict) parsedStep() string {
	r := v.draft.Reading
	switch keys := slices.Concat(r.Misreading.Lost, r.Misreading.Changed); {
	case r.Status == driver.Skipped:
		return "it is skipped: " + r.Reason.TODO()
	case len(keys) > 0:
		return "it loses or misreads " + text.Join(keys, "and")
	case len(r.Fields.Entries()) == 0:
		return "it finds no fields"
	default:
		return "yes"
	}
}

func (v *Verdict) idStep() string {
	r := v.draft.Reading
	if r.Doc == nil {
		return v.ID
	}
	switch name := r.Doc.Front.Root.Get("name").Str(); {
	case r.ID != r.Stem && name != "":
		return v.ID + ", from name (" + v.resolution.site.Where(v.Path, r.Doc.ValueSpan("name")).TODO() + ")"
	case name != "" && name != r.ID:
		return v.ID + ", from its folder or file; the name " + text.Quote(name) + " is not the ID"
	default:
		return v.ID
	}
}

// mostRivals is the number of rivals that a step names. Each has an explanation
// of its own, so whole lists would grow with the square of their number.
const mostRivals = 20

func (v *Verdict) rivalsStep() driver.Step {
	var lines, paths []string
	d, count := v.draft, 0
	for _, other := range slices.Backward(d.groupOrSelf()) {
		if other.isApart() != d.isApart() || other.ID != d.ID && other.winner() != d && d.winner() != other {
			continue
		}
		if count++; count > mostRivals && other != d && other != d.winner() {
			continue
		}
		line := text.Number(count) + ". " + cmp.Or(d.setup.Show(other.Path), "the built-in skill") + ": " + string(v.resolution.verdict(other).Status)
		if other == d {
			line += " (this one)"
		} else if other.Path != "" {
			paths = append(paths, other.Path)
		}
		lines = append(lines, line)
	}
	if count < 2 {
		return driver.Step{Name: "rivals", Text: message.New("none")}
	}
	if more := count - len(lines); more > 0 {
		lines = append(lines, "and "+text.Number(more)+" more; skillsp list shows them all")
	}
	return driver.Step{Name: "rivals", Text: message.TODO(strings.Join(lines, "\n")), Files: paths}
}

func (v *Verdict) listedStep() string {
	entry, ok := v.Entry()
	if !ok {
		return "no: " + v.Reason.TODO()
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
	switch sensitive := text.Join(v.draft.Reading.Sensitive, "and"); {
	case v.Approval && sensitive != "":
		return "needed, because it sets " + sensitive + " (" + v.resolution.site.Where(v.Path, v.draft.Reading.KeySpan(v.draft.Reading.Sensitive[0])).TODO() + ")"
	case v.Approval:
		return "needed"
	case v.draft.Refused:
		return "none is asked for: every call is refused"
	default:
		return "not needed"
	}
}
