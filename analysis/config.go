package analysis

import (
	"errors"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/policy"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// applyConfig applies the user's levels and comments, and orders the findings.
func applyConfig(view *files.View, findings []finding.Finding, cfg *config.Config) []finding.Finding {
	findings = withoutChanged(view, findings)
	findings = finding.SplitByLevel(finding.JoinRepeats(view, joinEncodingErrors(view, findings)), cfg)
	kept := findings[:0]
	var marked []finding.Finding
	for _, f := range findings {
		f.EachPlace(func(place *finding.Finding) {
			place.Severity = configuredSeverity(*place, cfg)
			place.Message = maskMessage(view, *place)
			place.Fixes = withoutOverwrites(view, place.Fixes)
		})
		f.SuppressedBy = silencerOf(view, f, cfg)
		if f.SuppressedBy == config.NotSilenced {
			kept = append(kept, f)
		} else if cfg.KeepsSuppressed {
			f.Fixes = nil
			marked = append(marked, f)
		}
	}
	prove(view, kept)
	joinReindents(view, kept)
	return finding.Sorted(append(kept, marked...))
}

// withoutChanged replaces the findings in a file that is needed to finish them, but has changed since they were made.
// Without its text, a comment would not silence them, and a key in them would not be masked.
func withoutChanged(view *files.View, findings []finding.Finding) []finding.Finding {
	for i, f := range findings {
		if !isPlain(view, f.Path) && errors.Is(view.Read(f.Path).Err, files.ErrChanged) {
			findings[i] = Unreadable(f.Path, files.ErrChanged) // sorting leaves one for each file
		}
	}
	return findings
}

// configuredSeverity returns the severity of a finding after the user's level for its rule is applied.
func configuredSeverity(f finding.Finding, cfg *config.Config) rule.Severity {
	severity, isSet := rule.SeverityNamed(cfg.Levels[f.Rule.Name])
	if isSet && (!cfg.NoIgnores || severity < f.Severity) {
		return severity
	}
	return f.Severity
}

func silencerOf(view *files.View, f finding.Finding, cfg *config.Config) config.Silencer {
	switch {
	case cfg.NoIgnores:
		return config.NotSilenced
	case !isPlain(view, f.Path) && finding.SilencedByComment(view.Read(f.Path), f):
		return config.ByComment
	case cfg.Levels[f.Rule.Name] == config.Off:
		return config.ByConfig
	default:
		return config.NotSilenced
	}
}

// CheckPolicies returns the findings of a project's policies on a file or folder. hasReader says that another check parses the file.
func CheckPolicies(project policy.Project, path string, hasReader bool) []finding.Finding {
	if project.View.IsFolder(path) {
		return applyConfig(project.View, project.CheckFolder(path), project.Config)
	}
	return applyConfig(project.View, project.Check(path, hasReader), project.Config)
}

// CheckConfig returns the problems in a configuration file, given those of its schemas.
func CheckConfig(path string, project policy.Project, ofSchemas []tree.Problem) []finding.Finding {
	findings := applyConfig(project.View, project.CheckGlobs(), project.Config)
	for _, p := range slices.Concat(project.Problems, ofSchemas) {
		findings = append(findings, finding.Finding{
			Path: path, Span: p.Span, Severity: rule.Error, Rule: rule.ConfigInvalid,
			Message: message.Sentences(message.New("skillsp cannot use this part of its configuration: %s.", p.Cause), p.Advice),
		})
	}
	return finding.Sorted(findings)
}
