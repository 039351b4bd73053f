package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file judges the port of a skill, a command or a subagent.

// portReading is what one runtime makes of such a file.
type portReading struct {
	schema.Catalogue
	doc     *skill.Document
	verdict *Verdict // nil if the runtime's model does not read this kind
}

func (side portSide) read(src *driver.Source, c driver.Candidate) portReading {
	view, kind := side.site.View, kindIn(src)
	support := side.model.Porting.Kinds[kind]
	if support.Unmodelled {
		return portReading{
			Catalogue: schema.Catalogue{Fields: support.Fields, Variables: support.Variables},
			doc:       skill.Of(view.Read(c.Path), side.site.world.vocabulary),
		}
	}
	setup := side.site.setup(side.Runtime)
	if kind == driver.Subagent {
		setup = side.site.setup(side.subagents)
	}
	d := setup.draftOf(view, setup.memberOf(src, setup.summaryOf(view, c, src.Inline, src.Layer), src.Inline), 0)
	if amend := side.model.Porting.Amend; amend != nil && kind == driver.Skill && d.Loads() {
		amend(&d.Draft)
	}
	catalogue := d.Summary.Catalogue()
	catalogue.Variables = slices.Concat(catalogue.Variables, support.Variables)
	v := d.verdict(view, setup.label(src))
	v.pending = true
	return portReading{catalogue, v.reading().Doc, v}
}

// find returns the source in which the runtime finds a part, or else says why there is none.
func (p *Port) find(ported *driver.PortedPart, part portPart, target portSide) (*driver.Source, driver.Candidate) {
	sources := target.Sources
	if target.model.Porting.Layout == nil {
		alone := target.site.setup(target.Runtime).asInstalled(part.Path)
		alone.Exclusion = nil // it comes from the user's settings
		sources = []*driver.Source{alone}
	}
	var folders []message.Path
	for _, src := range sources {
		if kindIn(src) != part.kind {
			continue
		}
		for _, c := range keptCandidatesOf(src, target.site.View) {
			if c.Path == part.Path {
				return src, c
			}
		}
		folders = append(folders, p.Show(src.Dir))
	}
	_, takesKind := target.model.Porting.Kinds[part.kind]
	switch twin := target.twin(part); {
	case twin != "":
		ported.Change(message.New("it loads the %s file of the same name instead", filepath.Ext(twin)))
	case part.kind != driver.Skill && !takesKind:
		target.loseKind(ported)
	case part.source.Inline != nil:
		ported.Lose(message.New("it takes no command whose text is in the manifest"))
	case folders == nil:
		ported.Lose(message.New("with this manifest it looks for no %s", KindName(part.kind)))
	default:
		ported.Lose(message.New("its search for %s in %s does not find this file", KindName(part.kind), message.AndMore(folders, 3)))
	}
	return nil, driver.Candidate{}
}

// twin returns the file that stands for a part in the runtime's own format, or "".
func (side portSide) twin(part portPart) string {
	for _, at := range side.Places[part.kind] {
		if strings.TrimSuffix(at.Path, filepath.Ext(at.Path)) == strings.TrimSuffix(part.Path, filepath.Ext(part.Path)) {
			return at.Path
		}
	}
	return ""
}

// portPrompt returns the part's ID in the target, if that is known.
func (p *Port) portPrompt(ported *driver.PortedPart, part portPart, target portSide) (id string) {
	src, c := p.find(ported, part, target)
	if src == nil {
		return ""
	}
	before, after := part.reading, target.read(src, c)
	if v := after.verdict; v != nil {
		id = v.ID
		if v.Status == driver.Skipped {
			ported.Lose(withNoun(c, v.Reason))
			return id
		}
	}
	if target.Runtime == p.Origin {
		return id
	}
	if check := target.model.Porting.Kinds[part.kind].Check; check != nil {
		check(ported)
	}
	if after.Fields != nil {
		compareFields(ported, before, after)
		compareBodies(ported, before, after, p.Origin.model.Porting.Expansions, target.model.Porting.Expansions)
	}
	if before.verdict != nil && after.verdict != nil {
		compareVerdicts(ported, before.verdict, after.verdict)
	}
	return id
}

func compareFields(ported *driver.PortedPart, before, after portReading) {
	for _, pair := range before.doc.Front.Root.Entries() {
		key := pair.Key.Text
		old, wasRead := before.Fields.Lookup(key)
		field, isRead := after.Fields.Lookup(key)
		isDefault := old.Default != "" && strings.EqualFold(old.Default, pair.Value.Text)
		switch {
		case !wasRead || old.Inert || isDefault || key == "name" || key == "description":
		case isRead && !field.Inert:
		case key != driver.ManualKey:
			ported.Change(message.New("it ignores the field %s", key))
		case after.verdict == nil || after.verdict.Status == driver.Listed:
			ported.Change(message.New("it ignores the field %s, so the model may call this", key))
		}
	}
}

func compareBodies(ported *driver.PortedPart, before, after portReading, old, now driver.Expansions) {
	src, from := before.doc.Text, before.doc.BodySpan.Start
	for _, variable := range before.Variables {
		start, _, _ := strings.Cut(variable.Name, "*")
		if strings.Contains(src[from:], start) && !hasVariable(after.Variables, variable.Name) {
			ported.Change(notReplaced(variable, after.Variables))
		}
	}
	if ported.Kind == driver.Subagent {
		return
	}
	count := func(find func(string, int) []text.Span) int {
		if find == nil {
			return 0
		}
		return len(find(src, from))
	}
	switch ran, runs := count(old.Commands), count(now.Commands); {
	case ran > 0 && now.Commands == nil:
		ported.Change(message.New("it runs no ! command, so the model gets the command instead of its output"))
	case ran > runs:
		ported.Change(message.New("it does not run every form of ! command that is used here"))
	case ran < runs:
		ported.Change(message.New("it runs text after a ! as a command"))
	}
	fields := before.doc.Front.Root
	takesArguments := ported.Kind == driver.Command || fields.Get("argument-hint") != nil || fields.Get("arguments") != nil
	switch {
	case !takesArguments || count(old.Numbered) == 0:
	case now.Numbered == nil:
		ported.Change(message.New("it does not replace numbered arguments such as $1"))
	case now.First != old.First:
		ported.Change(message.New("its first argument is $%d, not $%d", now.First, old.First))
	}
}

func hasVariable(all []schema.Variable, name string) bool {
	return slices.ContainsFunc(all, func(v schema.Variable) bool { return v.Name == name })
}

func notReplaced(variable schema.Variable, own []schema.Variable) message.Message {
	for _, other := range own {
		if other.Meaning == variable.Meaning && other.Meaning != schema.OtherValue {
			return message.New("it does not replace %s; it has %s", variable.Name, other.Name)
		}
	}
	return message.New("it does not replace %s", variable.Name)
}

// compareVerdicts adds what only the target objects to, such as YAML that it misreads.
func compareVerdicts(ported *driver.PortedPart, before, after *Verdict) {
	c := after.draft.Summary.Candidate
	if before.Status == driver.Listed && after.Status == driver.Hidden {
		ported.Change(message.New("it hides this from the model: %s", withNoun(c, after.Reason)))
		return
	}
	// A field that hides it has been compared already.
	if before.Status == driver.Hidden && after.Status == driver.Listed && before.reading().Doc.Front.Root.Get(driver.ManualKey) == nil {
		ported.Change(message.New("it lists this for the model, which the plugin's own runtime does not"))
	}
	known := before.TextNotes()
	for _, note := range after.TextNotes() {
		isSame := func(old driver.Note) bool { return old.Rule == note.Rule && old.Span == note.Span }
		matters := note.Impact >= driver.Alters && !note.Effect.IsZero() && note.Rule != rule.VariableLiteral && !note.Convention
		if matters && !slices.ContainsFunc(known, isSame) {
			ported.Change(withNoun(c, message.New("it will %s: %s", note.Effect, note.Cause)))
		}
	}
}
