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

// Home returns the folder in which the skill counts as installed, if it is elsewhere.
func (v *Verdict) Home() string {
	if v.Launch() == "" || !isElsewhere(v.draft.Source) {
		return ""
	}
	return v.Runtime.model.Reads[0]
}

// StepFiles returns the files and folders that the steps name.
func (v *Verdict) StepFiles() (paths []string) {
	for _, step := range v.Steps() {
		for _, path := range slices.Concat(step.Text.Paths(), step.Advice.Paths()) {
			paths = append(paths, path.Full)
		}
	}
	return paths
}

// Steps returns the stages that the file reaches, in order.
func (v *Verdict) Steps() (steps []driver.Step) {
	add := func(name string, text message.Message) { steps = append(steps, driver.Step{Name: name, Text: text}) }
	if v.resolution == nil {
		add(driver.FoundStep, message.New("no: %s", v.Reason))
		if v.nonSkill {
			steps[0].Advice = v.draft.Notes[0].Advice
		}
		return steps
	}
	d := v.draft
	plugin := v.pluginState()
	steps = append(steps, driver.Step{Name: driver.FoundStep, Text: v.foundText(plugin), Advice: plugin.advice})
	if v.Path != "" {
		add(driver.ParsedStep, v.parsedText())
	}
	if d.Summary.Status != driver.Skipped {
		add(driver.IDStep, v.idText())
		add(driver.CompetitorStep, v.competitorsText())
	}
	if v.SameAs != nil {
		add(driver.ListedStep, v.Reason)
		return steps
	}
	if d.Loads() && !v.IsSubagent() || len(d.SettingEffects) > 0 {
		add(driver.RulesStep, cmp.Or(message.Lines(d.SettingEffects...), message.New("no setting affects it")))
	}
	if excluded := d.Source.Exclusion; excluded != nil && excluded.Reported && excluded.By.Path != "" {
		steps = append(steps, v.lineStep(excluded.By))
	}
	add(driver.ListedStep, v.listedText())
	if d.Loads() && !v.IsSubagent() {
		add(driver.ApprovalStep, v.approvalText())
	}
	if key, at, ok := v.WithoutCommand(); ok {
		steps = append(steps, v.modelOnlyStep(key, at))
	}
	if v.Path != "" && d.setup.Steps != nil {
		steps = append(steps, d.setup.Steps(&d.Draft, v.reading())...)
	}
	return steps
}

// lineStep quotes the line of another file that keeps the skill from loading.
func (v *Verdict) lineStep(by driver.Place) driver.Step {
	site := v.resolution.site
	src := site.View.Read(by.Path).Text
	line := text.LineAt(src, by.Span.Start)
	quoted := text.Excerpt(strings.TrimSpace(text.Mask(src[line.Start:line.End])))
	where := site.Where(by.Path, by.Span)
	return driver.Step{
		Name: driver.LineStep, Text: message.New("%s: %s", where, quoted),
		Advice: message.New("Fix %s; skillsp check shows how.", where),
	}
}

func (v *Verdict) modelOnlyStep(key string, at text.Span) driver.Step {
	where := v.resolution.site.Where(v.Path, at)
	return driver.Step{
		Name: driver.SlashStep, Text: message.New("no slash command: only the model can call it, because of %s (%s)", key, where),
		Advice: message.New("%s: Only the model can call it. To call it yourself, remove %s.", where, key),
	}
}

func (v *Verdict) foundText(plugin pluginState) message.Message {
	src := v.draft.Source
	switch {
	case v.Path == "":
		return message.New("it is built in")
	case v.Runtime.model.IsFormat:
		return message.New("the format does not say where skills are, so any folder counts")
	case !v.Runtime.Scans():
		return message.New("%s gets this skill by upload", v.Runtime.Title)
	case isElsewhere(src):
		return message.New("not in its current folder, so it is checked as if it were in %s", v.Runtime.model.Reads[0])
	case src.Named != driver.Place{}:
		return message.New("in %s, named by %s", v.Source, v.draft.setup.Cite(src.Named))
	case plugin.hasCopy:
		return message.New("in %s, which is checked in place of its plugin's installed copy", v.Source)
	case !plugin.advice.IsZero():
		return message.New("in %s, once its plugin is installed", v.Source)
	default:
		return message.New("in %s", v.Source)
	}
}

func (v *Verdict) parsedText() message.Message {
	r := v.reading()
	misread := slices.Concat(r.Misreading.Lost, r.Misreading.Changed)
	switch {
	case r.Status == driver.Skipped:
		return message.New("it is skipped: %s", r.Reason)
	case len(misread) > 0:
		return message.New("it loses or misreads %s", message.And(misread))
	case len(r.Fields.Entries()) == 0:
		return message.New("it finds no fields")
	default:
		return message.New("yes")
	}
}

func (v *Verdict) idText() message.Message {
	r := v.reading()
	if !v.draft.member.summary.readable {
		return message.Verbatim(v.ID)
	}
	name := r.Doc.Front.Root.Get("name").Str()
	switch {
	case r.ID != r.Stem && name != "":
		return message.New("%s, from name (%s)", v.ID, v.resolution.site.Where(v.Path, r.Doc.ValueSpan("name")))
	case name != "" && name != r.ID:
		return message.New("%s, from its folder or file; the name %s is not the ID", v.ID, text.Quote(name))
	default:
		return message.Verbatim(v.ID)
	}
}

// maxCompetitors is the number of competing skills that a step names. Each has an
// explanation of its own, so complete lists would grow with the square of their number.
const maxCompetitors = 20

// competitorsText lists the skills that compete for the ID, from the highest rank.
func (v *Verdict) competitorsText() message.Message {
	var lines []message.Message
	d := v.draft
	count := 0
	for _, other := range slices.Backward(d.groupOrSelf()) {
		competes := other.ID == d.ID || other.winner() == d || d.winner() == other
		if !competes || other.isApart() != d.isApart() {
			continue
		}
		count++
		if count > maxCompetitors && other != d && other != d.winner() {
			continue
		}
		name := message.New("the built-in skill")
		if other.Path != "" {
			name = message.New("%s", d.setup.PathOf(other.Path))
		}
		status := v.resolution.verdict(other).Status
		line := message.New("%s. %s: %s", message.Number(count), name, status)
		if other == d {
			line = message.New("%s (this one)", line)
		}
		lines = append(lines, line)
	}
	if count < 2 {
		return message.New("none")
	}
	if more := count - len(lines); more > 0 {
		lines = append(lines, message.New("and %s more; skillsp list shows them all", message.Number(more)))
	}
	return message.Lines(lines...)
}

func (v *Verdict) listedText() message.Message {
	entry, ok := v.Entry()
	if !ok {
		return message.New("no: %s", v.Reason)
	}
	cost := message.Count(entry.Tokens(), "token")
	switch {
	case entry.Estimate:
		return message.New("yes, for about %s", cost)
	case entry.Cut:
		return message.New("yes, for %s, cut:\n%s", cost, entry.Text)
	default:
		return message.New("yes, for %s:\n%s", cost, entry.Text)
	}
}

func (v *Verdict) approvalText() message.Message {
	r := v.reading()
	switch {
	case v.Approval && len(r.ApprovalKeys) > 0:
		where := v.resolution.site.Where(v.Path, r.KeySpan(r.ApprovalKeys[0]))
		return message.New("needed, because it sets %s (%s)", message.And(r.ApprovalKeys), where)
	case v.Approval:
		return message.New("needed")
	case v.draft.Refused:
		return message.New("no approval is asked for: every call is refused")
	default:
		return message.New("not needed")
	}
}
