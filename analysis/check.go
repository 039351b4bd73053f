package analysis

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// families are the rules that look at more than the verdicts.
var families = []func(*resolve.Skill) []Finding{
	checkPaths,
	checkAbovePlugin,
	checkHomePaths,
	checkLinkedIntoPlugin,
	checkScripts,
	checkScriptsStart,
	checkFences,
	checkParameters,
	checkEvals,
	checkAdvice,
	checkOverlap,
	checkHidden,
	checkSkillKeys,
	checkUnlisted,
	checkSuppressions,
}

// Check returns the findings on a skill and its side files.
func Check(s *resolve.Skill, cfg *config.Config) []Finding { return check(s, cfg, families) }

func check(s *resolve.Skill, cfg *config.Config, families []func(*resolve.Skill) []Finding) []Finding {
	findings := Guard(s.Path, func() []Finding { return checkVerdicts(s) })
	// A flat file without frontmatter is probably a README.
	if s.File.Err == nil && (!s.Flat || s.Doc.Front.Found) {
		for _, family := range families {
			findings = append(findings, Guard(s.Path, func() []Finding { return family(s) })...)
		}
	}
	withholdSpoilers(s, findings)
	return applyConfig(s.Site.View, findings, cfg)
}

// Guard runs a check of a file. If that crashes, the crash is its one finding.
func Guard(path string, check func() []Finding) (findings []Finding) {
	defer func() {
		if cause := recover(); cause != nil {
			findings = []Finding{{Path: path, Severity: rule.Warning, Rule: rule.CheckFailed, Message: message.New("%s.", resolve.Fault(cause))}}
		}
	}()
	return check()
}

// Capped keeps the first findings of each rule in each file, and says where it stops.
func Capped(findings []Finding) []Finding {
	if len(findings) <= resolve.MostAlike {
		return findings
	}
	var kept []Finding
	count, last := map[[2]string]int{}, map[[2]string]int{}
	for _, f := range findings {
		kind := [2]string{f.Path, f.Rule.Name}
		switch count[kind]++; {
		case count[kind] <= resolve.MostAlike:
			last[kind], kept = len(kept), append(kept, f)
		case count[kind] == resolve.MostAlike+1:
			kept[last[kind]].Message = message.New("%s More like it follow; only %s are shown for a file.", kept[last[kind]].Message, message.Number(resolve.MostAlike))
		}
	}
	return kept
}

// applyConfig applies the user's levels and comments, and orders the findings.
func applyConfig(view *files.View, findings []Finding, cfg *config.Config) []Finding {
	findings = splitByLevel(joinRepeats(view, joinGarbled(view, findings)), cfg)
	kept := findings[:0]
	var marked []Finding
	for _, f := range findings {
		f = asShown(view, f, cfg)
		if f.SuppressedBy = silencerOf(view, f, cfg); f.SuppressedBy == config.NotSilenced {
			kept = append(kept, f)
		} else if cfg.KeepsSuppressed {
			f.Fixes = nil
			marked = append(marked, f)
		}
	}
	prove(view, kept)
	joinReindents(view, kept)
	return Sorted(append(kept, marked...))
}

// asShown gives a finding the user's level, and masks its message.
func asShown(view *files.View, f Finding, cfg *config.Config) Finding {
	level := cfg.Levels[f.Rule.Name]
	for severity := rule.Error; severity <= rule.Hint; severity++ {
		if severity.String() == level && (!cfg.NoIgnores || severity < f.Severity) {
			f.Severity = severity
		}
	}
	f.Message = message.TODO(maskMessage(view, f))
	for i, place := range f.places {
		f.places[i] = asShown(view, place, cfg)
	}
	return f
}

func silencerOf(view *files.View, f Finding, cfg *config.Config) config.Silencer {
	switch {
	case cfg.NoIgnores:
		return config.NotSilenced
	case suppressed(view.Read(f.Path), f):
		return config.ByComment
	case cfg.Levels[f.Rule.Name] == config.Off:
		return config.ByConfig
	default:
		return config.NotSilenced
	}
}

// Sorted orders findings by place, and drops those that repeat another.
func Sorted(findings []Finding) []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start, int(a.Severity-b.Severity),
			strings.Compare(a.Rule.Name, b.Rule.Name), message.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 })
}

// Unreadable returns the finding on a file or folder that could not be read.
func Unreadable(path string, err error) Finding {
	return Finding{Path: path, Severity: rule.Error, Rule: rule.FileUnreadable, Message: message.New("skillsp cannot read this: %s.", err)}
}

// CheckConfig returns the faults of the configuration in a file.
func CheckConfig(path string, cfg *config.Config) []Finding {
	var findings []Finding
	for _, p := range cfg.Problems {
		findings = append(findings, Finding{
			Path: path, Span: p.Span, Severity: rule.Error, Rule: rule.ConfigInvalid,
			Message: message.TODO(strings.TrimSpace("skillsp cannot use this part of its configuration: " + p.Cause.TODO() + ". " + p.Advice.TODO())),
		})
	}
	return Sorted(findings)
}
