package finding

import (
	"slices"
	"strconv"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// hookRules find mistakes that an author makes in every hook of a file alike.
var hookRules = []*rule.Rule{rule.HookShape, rule.HookMatcher, rule.HookVariable}

// manifestRules find mistakes that an author makes in every entry of a manifest or a marketplace alike.
var manifestRules = []*rule.Rule{rule.ManifestInvalid, rule.ManifestIgnored, rule.ManifestPath}

// mistakeOf returns what a finding shares with its repeats, or "" if it stands alone.
func mistakeOf(f Finding) string {
	switch {
	case f.Mistake != "":
		return f.Mistake
	case slices.Contains(hookRules, f.Rule):
		return f.Cause
	case slices.Contains(manifestRules, f.Rule):
		return f.Message.TODO() // one cause may cost an entry in one place, and the whole file in another
	default:
		return ""
	}
}

// JoinRepeats gives one finding for the places of a file that have the same mistake.
func JoinRepeats(view *files.View, findings []Finding) []Finding {
	mayRepeat := func(f Finding) bool { return mistakeOf(f) != "" }
	if !slices.ContainsFunc(findings, mayRepeat) {
		return findings
	}
	places, mappers := make([]Occurrence, len(findings)), map[string]*text.Mapper{}
	for i, f := range findings {
		places[i].Finding = f
		if !mayRepeat(f) {
			continue
		}
		if mappers[f.Path] == nil {
			mappers[f.Path] = text.NewMapper(view.Read(f.Path).Text, text.Bytes)
		}
		line := "line " + strconv.Itoa(mappers[f.Path].Position(f.Span.Start).Line+1)
		places[i].Group, places[i].Target, places[i].Written = f.Path+"\x00"+f.Rule.Name+"\x00"+mistakeOf(f), line, line
	}
	return JoinCauses(view, places)
}
