// Package driver is the contract between the engine and a runtime.
package driver

import "skillsp/resolve/internal/engine"

// What a runtime uses of the engine.
type (
	Budget      = engine.Budget
	Candidate   = engine.Candidate
	Capacity    = engine.Capacity
	Cost        = engine.Cost
	Draft       = engine.Draft
	Evidence    = engine.Evidence
	Exclusion   = engine.Exclusion
	Fit         = engine.Fit
	Impact      = engine.Impact
	Item        = engine.Item
	Layer       = engine.Layer
	Lister      = engine.Lister
	Loads       = engine.Loads
	Matching    = engine.Matching
	Member      = engine.Member
	Mention     = engine.Mention
	Misreading  = engine.Misreading
	Model       = engine.Model
	Note        = engine.Note
	Older       = engine.Older
	Part        = engine.Part
	PartReader  = engine.PartReader
	Place       = engine.Place
	PluginSet   = engine.PluginSet
	Prompting   = engine.Prompting
	Reading     = engine.Reading
	Release     = engine.Release
	Rows        = engine.Rows
	Setup       = engine.Setup
	Shape       = engine.Shape
	Shown       = engine.Shown
	Site        = engine.Site
	Skill       = engine.Skill
	SkillFinder = engine.SkillFinder
	Source      = engine.Source
	Step        = engine.Step
	Store       = engine.Store
	Trait       = engine.Trait
	Wording     = engine.Wording
)

// What a runtime uses of the engine.
const (
	Advice           = engine.Advice
	Alters           = engine.Alters
	BuiltInLayer     = engine.BuiltInLayer
	Command          = engine.Command
	Drops            = engine.Drops
	FollowsTags      = engine.FollowsTags
	HasParameters    = engine.HasParameters
	Hidden           = engine.Hidden
	Hooks            = engine.Hooks
	Inferred         = engine.Inferred
	InstallsNoLinks  = engine.InstallsNoLinks
	IsConvention     = engine.IsConvention
	LateRank         = engine.LateRank
	Listed           = engine.Listed
	ManagedLayer     = engine.ManagedLayer
	Manifest         = engine.Manifest
	ManualKey        = engine.ManualKey
	Marketplace      = engine.Marketplace
	MaxNameLength    = engine.MaxNameLength
	PluginLayer      = engine.PluginLayer
	ProjectLayer     = engine.ProjectLayer
	ReadsCatalogs    = engine.ReadsCatalogs
	Remark           = engine.Remark
	RootHidesTheRest = engine.RootHidesTheRest
	RootLoads        = engine.RootLoads
	SendsWholeFile   = engine.SendsWholeFile
	Skipped          = engine.Skipped
	Subagent         = engine.Subagent
	TakesNameRaw     = engine.TakesNameRaw
	UnpacksAtRoot    = engine.UnpacksAtRoot
	UserLayer        = engine.UserLayer
)

// What a runtime uses of the engine.
var (
	Noun            = engine.Noun
	AvailableSkills = engine.AvailableSkills
	CompareTexts    = engine.CompareTexts
	Enclosed        = engine.Enclosed
	FirstWins       = engine.FirstWins
	GarbleEffect    = engine.GarbleEffect
	Garbled         = engine.Garbled
	KnownFolderAt   = engine.KnownFolderAt
	LastWins        = engine.LastWins
	LocaleCompare   = engine.LocaleCompare
	ManualOnly      = engine.ManualOnly
	MergeByID       = engine.MergeByID
	MostAlike       = engine.MostAlike
	NewRuntime      = engine.NewRuntime
	NoRestart       = engine.NoRestart
	Occurrences     = engine.Occurrences
	SkipEffect      = engine.SkipEffect
	SortReversed    = engine.SortReversed
	Under           = engine.Under
	UnlessEmpty     = engine.UnlessEmpty
	VerdictNotes    = engine.VerdictNotes
)

// Few is engine.Few.
func Few[T any](things []T) []T { return engine.Few(things) }
