// Package released holds every Go name that commit 7a77d89 exported, with its
// type. If this file no longer compiles, a user's program does not either.
package released

import (
	"context"
	"io"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis"
	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
	"skillsp/internal/catalog"
	"skillsp/internal/config"
	"skillsp/internal/skill"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/server"
)

func is[T any](T)     {}
func holds[T any](*T) {}

func TestConstantsKeepTheirTypesAndValues(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want any
	}{
		{"resolve.Advice", resolve.Advice, resolve.Impact(1)},
		{"resolve.Alters", resolve.Alters, resolve.Impact(2)},
		{"resolve.AnyRuntime", resolve.AnyRuntime, resolve.Trait(0)},
		{"resolve.Drops", resolve.Drops, resolve.Impact(3)},
		{"resolve.Established", resolve.Established, resolve.Evidence(0)},
		{"resolve.FollowsTags", resolve.FollowsTags, resolve.Trait(1)},
		{"resolve.HasParameters", resolve.HasParameters, resolve.Trait(2)},
		{"resolve.Hidden", resolve.Hidden, resolve.Status("hidden")},
		{"resolve.Inferred", resolve.Inferred, resolve.Evidence(1)},
		{"resolve.Listed", resolve.Listed, resolve.Status("listed")},
		{"resolve.MostAlike", resolve.MostAlike, 1000},
		{"resolve.ReadsCatalogs", resolve.ReadsCatalogs, resolve.Trait(3)},
		{"resolve.Remark", resolve.Remark, resolve.Impact(0)},
		{"resolve.Shadowed", resolve.Shadowed, resolve.Status("shadowed")},
		{"resolve.Skipped", resolve.Skipped, resolve.Status("skipped")},
		{"resolve.UnpacksAtRoot", resolve.UnpacksAtRoot, resolve.Trait(4)},
		{"analysis.Error", analysis.Error, analysis.Severity(1)},
		{"analysis.Hint", analysis.Hint, analysis.Severity(4)},
		{"analysis.Info", analysis.Info, analysis.Severity(3)},
		{"analysis.Warning", analysis.Warning, analysis.Severity(2)},
		{"schema.Boolean", schema.Boolean, schema.Type(2)},
		{"schema.List", schema.List, schema.Type(16)},
		{"schema.Map", schema.Map, schema.Type(32)},
		{"schema.Number", schema.Number, schema.Type(8)},
		{"schema.String", schema.String, schema.Type(1)},
		{"schema.Switch", schema.Switch, schema.Type(4)},
	} {
		if c.got != c.want {
			t.Errorf("%s is %T(%#v), and was released as %T(%#v)", c.name, c.got, c.got, c.want, c.want)
		}
	}
}

// Package resolve.
func _() {
	holds[string](&new(resolve.Budget).Unit)
	holds[int](&new(resolve.Budget).Limit)
	holds[int](&new(resolve.Budget).Used)
	holds[string](&new(resolve.Entry).ID)
	holds[string](&new(resolve.Entry).Path)
	holds[string](&new(resolve.Entry).Text)
	holds[bool](&new(resolve.Entry).Cut)
	holds[bool](&new(resolve.Entry).Estimate)
	is[func(resolve.Entry) int](resolve.Entry.Tokens)
	_ = (*int)(new(resolve.Evidence))
	is[func(any) string](resolve.Fault)
	is[func([]any) []any](resolve.Few[any])
	holds[string](&new(resolve.Host).Home)
	holds[bool](&new(resolve.Host).NoHome)
	holds[string](&new(resolve.Host).Root)
	holds[string](&new(resolve.Host).OS)
	holds[map[string]string](&new(resolve.Host).Env)
	holds[[]string](&new(resolve.Host).AddDirs)
	holds[int](&new(resolve.Host).Budget)
	holds[int](&new(resolve.Host).ContextWindow)
	holds[[]string](&new(resolve.Host).Touching)
	holds[bool](&new(resolve.Host).Online)
	holds[map[string]*catalog.Remote](&new(resolve.Host).Catalogs)
	_ = (*int)(new(resolve.Impact))
	is[func(*files.View, string) string](resolve.LaunchFor)
	holds[*resolve.Runtime](&new(resolve.Listing).Runtime)
	holds[string](&new(resolve.Listing).Text)
	holds[*resolve.Budget](&new(resolve.Listing).Budget)
	holds[[]resolve.Entry](&new(resolve.Listing).Entries)
	is[func(resolve.Listing) int](resolve.Listing.Tokens)
	holds[string](&new(resolve.Mention).ID)
	holds[string](&new(resolve.Mention).Path)
	holds[text.Span](&new(resolve.Mention).Span)
	is[func(resolve.Mention) []*resolve.Verdict](resolve.Mention.Choices)
	is[func(resolve.Mention) *resolve.Verdict](resolve.Mention.Winner)
	is[func(string) string](resolve.NameFault)
	is[func([]string) ([]*resolve.Runtime, error)](resolve.Named)
	is[func() []string](resolve.Names)
	is[func(string, []*resolve.Verdict) []string](resolve.NearIDs)
	is[func(*files.View, resolve.Host) *resolve.World](resolve.NewWorld)
	holds[string](&new(resolve.Note).Kind)
	holds[string](&new(resolve.Note).Path)
	holds[text.Span](&new(resolve.Note).Span)
	holds[resolve.Impact](&new(resolve.Note).Impact)
	holds[resolve.Evidence](&new(resolve.Note).Evidence)
	holds[string](&new(resolve.Note).Effect)
	holds[string](&new(resolve.Note).Cause)
	holds[string](&new(resolve.Note).Advice)
	holds[[]resolve.Place](&new(resolve.Note).Related)
	holds[[]change.Set](&new(resolve.Note).Fixes)
	holds[string](&new(resolve.Place).Path)
	holds[text.Span](&new(resolve.Place).Span)
	holds[string](&new(resolve.Place).Label)
	holds[string](&new(resolve.Runtime).Name)
	holds[string](&new(resolve.Runtime).Title)
	is[func(*resolve.Runtime) string]((*resolve.Runtime).Actor)
	is[func(*resolve.Runtime, resolve.Trait) bool]((*resolve.Runtime).Has)
	is[func(*resolve.Runtime) bool]((*resolve.Runtime).Scans)
	is[func(*resolve.Runtime) string]((*resolve.Runtime).Source)
	is[func() []*resolve.Runtime](resolve.Runtimes)
	holds[*files.View](&new(resolve.Site).View)
	holds[string](&new(resolve.Site).Launch)
	holds[string](&new(resolve.Site).Project)
	is[func(*resolve.Site, *resolve.Runtime, string) []string]((*resolve.Site).Catalogs)
	is[func(*resolve.Site) []*resolve.Runtime]((*resolve.Site).InUse)
	is[func(*resolve.Site, *resolve.Runtime, []string, bool) resolve.Survey]((*resolve.Site).Installed)
	is[func(*resolve.Site, string) bool]((*resolve.Site).IsSettings)
	is[func(*resolve.Site, string) bool]((*resolve.Site).IsSkillFile)
	is[func(*resolve.Site, string) (string, bool)]((*resolve.Site).Knows)
	is[func(*resolve.Site, *resolve.Runtime, []string) resolve.Survey]((*resolve.Site).Launched)
	is[func(*resolve.Site, string) []resolve.Mention]((*resolve.Site).Mentions)
	is[func(*resolve.Site, string) bool]((*resolve.Site).Reaches)
	is[func(*resolve.Site, *resolve.Runtime, string) []resolve.Note]((*resolve.Site).SettingsNotes)
	is[func(*resolve.Site, string) string]((*resolve.Site).Show)
	is[func(*resolve.Site, string, []*resolve.Runtime) *resolve.Skill]((*resolve.Site).Skill)
	is[func(*resolve.Site, *resolve.Runtime) []string]((*resolve.Site).Sources)
	is[func(*resolve.Site, schema.Field) []string]((*resolve.Site).Values)
	is[func(*resolve.Site, string) files.Way]((*resolve.Site).Way)
	is[func(*resolve.Site, string, text.Span) string]((*resolve.Site).Where)
	holds[string](&new(resolve.Skill).Path)
	holds[string](&new(resolve.Skill).Dir)
	holds[bool](&new(resolve.Skill).Flat)
	holds[*files.File](&new(resolve.Skill).File)
	holds[*skill.Document](&new(resolve.Skill).Doc)
	holds[*resolve.Site](&new(resolve.Skill).Site)
	holds[[]*resolve.Verdict](&new(resolve.Skill).Verdicts)
	is[func(*resolve.Skill, resolve.Trait) []string]((*resolve.Skill).Judges)
	_ = (*string)(new(resolve.Status))
	holds[string](&new(resolve.Step).Name)
	holds[string](&new(resolve.Step).Text)
	holds[string](&new(resolve.Step).Advice)
	holds[*resolve.Runtime](&new(resolve.Survey).Runtime)
	holds[[]*resolve.Verdict](&new(resolve.Survey).Verdicts)
	holds[func() resolve.Listing](&new(resolve.Survey).Listing)
	_ = (*int)(new(resolve.Trait))
	holds[*resolve.Runtime](&new(resolve.Verdict).Runtime)
	holds[string](&new(resolve.Verdict).Path)
	holds[string](&new(resolve.Verdict).ID)
	holds[string](&new(resolve.Verdict).Source)
	holds[resolve.Status](&new(resolve.Verdict).Status)
	holds[string](&new(resolve.Verdict).Reason)
	holds[*resolve.Verdict](&new(resolve.Verdict).ShadowedBy)
	holds[bool](&new(resolve.Verdict).Approval)
	holds[string](&new(resolve.Verdict).Description)
	is[func(*resolve.Verdict) []string]((*resolve.Verdict).Arguments)
	is[func(*resolve.Verdict, string) *resolve.Verdict]((*resolve.Verdict).Beside)
	is[func(*resolve.Verdict) []*resolve.Verdict]((*resolve.Verdict).Company)
	is[func(*resolve.Verdict) (resolve.Entry, bool)]((*resolve.Verdict).Entry)
	is[func(*resolve.Verdict, int) (string, text.Span)]((*resolve.Verdict).GateAt)
	is[func(*resolve.Verdict) string]((*resolve.Verdict).Home)
	is[func(*resolve.Verdict) bool]((*resolve.Verdict).Installed)
	is[func(*resolve.Verdict) string]((*resolve.Verdict).Launch)
	is[func(*resolve.Verdict) []resolve.Note]((*resolve.Verdict).Notes)
	is[func(*resolve.Verdict) []resolve.Step]((*resolve.Verdict).Steps)
	is[func(*resolve.Verdict) (string, string)]((*resolve.Verdict).Summary)
	is[func(*resolve.Verdict) []schema.Variable]((*resolve.Verdict).Variables)
	_ = resolve.World{}
	is[func(*resolve.World, string) *resolve.Site]((*resolve.World).Site)
}

// Package analysis.
func _() {
	is[func(*resolve.Skill) []string](analysis.Bundled)
	is[func([]analysis.Finding) []analysis.Finding](analysis.Capped)
	is[func(*resolve.Skill, *config.Config) []analysis.Finding](analysis.Check)
	is[func(*files.View, string, []*resolve.Runtime, *config.Config) []analysis.Finding](analysis.CheckCatalog)
	is[func(string, *config.Config) []analysis.Finding](analysis.CheckConfig)
	is[func(*resolve.Skill, analysis.Placement, *config.Config) []analysis.Finding](analysis.CheckPlacement)
	is[func(*resolve.Site, string, []*resolve.Runtime, *config.Config) []analysis.Finding](analysis.CheckSettings)
	holds[string](&new(analysis.Finding).Path)
	holds[text.Span](&new(analysis.Finding).Span)
	holds[analysis.Severity](&new(analysis.Finding).Severity)
	holds[string](&new(analysis.Finding).Rule)
	holds[string](&new(analysis.Finding).Message)
	holds[[]string](&new(analysis.Finding).Runtimes)
	holds[[]resolve.Place](&new(analysis.Finding).Related)
	holds[[]change.Set](&new(analysis.Finding).Fixes)
	is[func(analysis.Finding) (change.Set, bool)](analysis.Finding.SafeFix)
	is[func(*resolve.Skill, string, skill.Reference) (analysis.Target, bool)](analysis.Follow)
	is[func(string, func() []analysis.Finding) []analysis.Finding](analysis.Guard)
	is[func(string) string](analysis.LinkPath)
	is[func(string) analysis.Finding](analysis.NoSkillInArchive)
	is[func(*resolve.Skill) (analysis.SideFile, analysis.SideFile, bool)](analysis.ParameterFiles)
	is[func(*skill.Document, skill.Reference, string) text.Edit](analysis.PathEdit)
	holds[int](&new(analysis.Placement).Depth)
	holds[bool](&new(analysis.Placement).Later)
	holds[bool](&new(analysis.Placement).Named)
	is[func(*resolve.Skill, string, skill.Reference, func(string) string) (string, bool)](analysis.Repoint)
	holds[string](&new(analysis.Rule).Name)
	holds[string](&new(analysis.Rule).Summary)
	holds[string](&new(analysis.Rule).Severity)
	holds[string](&new(analysis.Rule).Why)
	holds[[]txtar.File](&new(analysis.Rule).Avoid)
	holds[[]txtar.File](&new(analysis.Rule).Prefer)
	is[func() []string](analysis.RuleNames)
	is[func() []analysis.Rule](analysis.Rules)
	_ = (*int)(new(analysis.Severity))
	is[func(analysis.Severity) string](analysis.Severity.String)
	holds[string](&new(analysis.SideFile).Path)
	holds[string](&new(analysis.SideFile).Text)
	holds[tree.Document](&new(analysis.SideFile).Document)
	is[func([]analysis.Finding) []analysis.Finding](analysis.Sorted)
	holds[string](&new(analysis.Target).Path)
	holds[text.Span](&new(analysis.Target).Span)
	is[func(string, error) analysis.Finding](analysis.Unreadable)
}

// Package schema.
func _() {
	is[func() []string](schema.AllKeys)
	is[func() schema.Field](schema.CodexSideFile)
	holds[string](&new(schema.Construct).Name)
	holds[string](&new(schema.Construct).Usage)
	holds[string](&new(schema.Construct).Snippet)
	holds[string](&new(schema.Construct).Help)
	holds[string](&new(schema.Field).Name)
	holds[[]string](&new(schema.Field).Aliases)
	holds[string](&new(schema.Field).Preferred)
	holds[schema.Type](&new(schema.Field).Type)
	holds[[]string](&new(schema.Field).Values)
	holds[bool](&new(schema.Field).Open)
	holds[string](&new(schema.Field).Defined)
	holds[bool](&new(schema.Field).AnyCase)
	holds[string](&new(schema.Field).Default)
	holds[bool](&new(schema.Field).Required)
	holds[int](&new(schema.Field).MaxLength)
	holds[bool](&new(schema.Field).Strict)
	holds[bool](&new(schema.Field).Sensitive)
	holds[bool](&new(schema.Field).Inert)
	holds[string](&new(schema.Field).Help)
	holds[[]schema.Field](&new(schema.Field).Nested)
	is[func(schema.Field) []string](schema.Field.Keys)
	is[func(string) []schema.Field](schema.Fields)
	is[func(string) (schema.Construct, bool)](schema.Helper)
	is[func() []schema.Construct](schema.Helpers)
	is[func(string) bool](schema.InUse)
	is[func(string, string) (schema.Field, bool)](schema.Lookup)
	holds[[]string](&new(schema.Misfit).Keys)
	holds[*tree.Node](&new(schema.Misfit).Key)
	holds[*tree.Node](&new(schema.Misfit).Value)
	holds[string](&new(schema.Parameter).Name)
	holds[text.Span](&new(schema.Parameter).Span)
	holds[string](&new(schema.Parameter).Type)
	holds[string](&new(schema.Parameter).Description)
	holds[*tree.Node](&new(schema.Parameter).Node)
	is[func(schema.Parameter, string) *tree.Node](schema.Parameter.Get)
	is[func(schema.Parameter, *tree.Node) bool](schema.Parameter.Takes)
	is[func(string) string](schema.ParameterHelp)
	is[func() []string](schema.ParameterKeys)
	is[func(*tree.Node) []schema.Misfit](schema.ParameterMisfits)
	is[func() []string](schema.ParameterTypes)
	is[func(*tree.Node) []schema.Parameter](schema.Parameters)
	is[func(string) (schema.Construct, bool)](schema.Tag)
	is[func() []schema.Construct](schema.Tags)
	_ = (*int)(new(schema.Type))
	is[func(schema.Type) string](schema.Type.String)
	is[func(schema.Type, tree.Kind) bool](schema.Type.Takes)
	is[func(*tree.Node) string](schema.TypeOf)
	is[func(*tree.Node) []schema.Misfit](schema.ValueMisfits)
	holds[string](&new(schema.Variable).Name)
	holds[string](&new(schema.Variable).Help)
	holds[bool](&new(schema.Variable).PluginOnly)
	is[func(string) []schema.Variable](schema.Variables)
}

// Package server.
func _() {
	is[func(context.Context, io.ReadWriteCloser, resolve.Host, string) error](server.Serve)
}

// These could be compared with ==, and be the keys of a map.
type _ map[struct {
	_ resolve.Budget
	_ resolve.Entry
	_ resolve.Mention
	_ resolve.Place
	_ resolve.Step
	_ analysis.Placement
	_ analysis.Target
	_ schema.Construct
	_ schema.Parameter
	_ schema.Variable
}]bool
