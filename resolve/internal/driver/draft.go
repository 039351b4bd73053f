package driver

import (
	"slices"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/schema"
	"skillsp/schema/rule"
)

// Member is one skill of one source, before it is compared with any other skill.
type Member struct {
	Source  *Source
	Summary *Summary
	FirstID string
	Alias   string // another name by which it may be called, or ""

	SortKey memo.Last[string, string] // caches the key by which a lister sorts the skill's ID
}

// Draft is a verdict that is not finished. A runtime's merge and its settings change it. After that nothing
// changes it, so the engine can reuse it after an edit.
type Draft struct {
	*Member
	Setup *Setup
	Surroundings

	Path       string // "" for a built-in skill
	ID         string
	Status     Status
	Reason     message.Message
	ShadowedBy *Draft
	SameAs     *Draft // the path by which the runtime loads this very file

	Notes          []Note            // from its place and from settings
	SettingEffects []message.Message // what each setting that affects it does
	Approval       bool              // a call by the model needs consent
	Refused        bool              // a deny rule refuses its calls
	Activated      bool              // a touched file has made it available after the start

	Cost Cost // of its entry, once it is listed
}

// Surroundings is what the engine lets a runtime ask about one draft.
type Surroundings interface {
	// SameName returns the skills that go by one of this skill's own names, in
	// any letter case: as ID, alias, or folder or file name. They are by rising rank.
	SameName(name string) []*Draft
	// ReadAgain returns the whole reading during a merge, or while settings are applied. It may read and parse
	// the file, so use it only to write a note. If the file has changed meanwhile, the text is empty.
	ReadAgain() *Reading
}

// Loads reports whether the runtime knows the skill, by this path.
func (d *Draft) Loads() bool { return d.SameAs == nil && (d.Status == Listed || d.Status == Hidden) }

// IsReplacedBy reports whether another verdict has taken this one's place.
func (d *Draft) IsReplacedBy(other *Draft) bool { return d.ShadowedBy == other || d.SameAs == other }

// Variables returns the variables that the runtime replaces in this skill.
func (d *Draft) Variables() []schema.Variable {
	return slices.DeleteFunc(slices.Clone(d.Summary.Catalogue().Variables), func(variable schema.Variable) bool {
		return variable.PluginOnly && (d.Source == nil || d.Source.Layer != PluginLayer)
	})
}

// AddSettingEffect records a setting that affects the skill, and returns the clause that says so. The verb is the
// whole predicate of that clause. If there is an effect, the author gets a note. It is only advice, because
// somebody chose the setting.
func (d *Draft) AddSettingEffect(by Place, verb, effect message.Message) message.Message {
	cause := message.New("%s %s", d.Setup.Cite(by), verb)
	d.SettingEffects = append(d.SettingEffects, cause)
	if !effect.IsZero() {
		note := Note{Rule: rule.SettingsRule, Span: d.Summary.IDAt, Impact: Advice, Effect: effect, Cause: cause}
		if by.Path != "" {
			note.Related = []Place{{by.Path, by.Span, message.New("decides it")}}
		}
		d.Notes = append(d.Notes, note)
	}
	return cause
}

// HideBy takes a skill off the model's list because of a setting.
func (d *Draft) HideBy(by Place, verb message.Message) {
	d.Status, d.Reason = Hidden, d.AddSettingEffect(by, verb, HideEffect)
}

// RefuseBy leaves a skill on the list, but records that a deny rule refuses its calls.
func (d *Draft) RefuseBy(by Place) {
	d.Approval, d.Refused = false, true
	cause := d.AddSettingEffect(by, message.New("denies it"), message.New("refuse a call of this %s", Noun))
	if d.Status == Listed {
		d.Reason = cause
	}
}

// Hide takes a listed skill off the list.
func (d *Draft) Hide(reason message.Message) {
	if d.Status == Listed {
		d.Status, d.Reason = Hidden, reason
	}
}
