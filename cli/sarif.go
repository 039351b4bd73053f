package cli

import (
	"net/url"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

const sarifSchemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (a *app) printSARIF(findings []placedFinding) error {
	levels := [...]string{rule.Error: "error", rule.Warning: "warning", rule.Info: "note", rule.Hint: "note"}
	// Either all the results of a run have this property, or none.
	suppressions := [...][]object{config.NotSilenced: {}, config.ByComment: {{"kind": "inSource"}}, config.ByConfig: {{"kind": "external"}}}
	rules, results := []object{}, []object{}
	for _, rule := range rule.Pages() {
		if slices.ContainsFunc(findings, func(f placedFinding) bool { return f.Rule == rule.Name }) {
			rules = append(rules, object{
				"id": rule.Name, "shortDescription": object{"text": rule.Summary}, "fullDescription": object{"text": fullDescription(rule)},
				"help": object{"text": rule.Why, "markdown": rule.Why},
			})
		}
	}
	for _, f := range a.inRepository(findings) {
		results = append(results, object{
			"ruleId": f.Rule, "level": levels[f.severity], "message": object{"text": sarifEscapes.Replace(text.Printable(f.Message))},
			"suppressions": suppressions[f.suppressedBy],
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": sarifURI(f.Path)},
				"region":           object{"startLine": f.Line, "startColumn": f.Column, "endLine": f.EndLine, "endColumn": f.EndColumn},
			}}},
		})
	}
	return a.printJSON(object{"$schema": sarifSchemaURI, "version": "2.1.0", "runs": []object{{
		"tool":       object{"driver": object{"name": "skillsp", "version": a.Version, "rules": rules}},
		"columnKind": "unicodeCodePoints", "results": results,
	}}})
}

// fullDescription is a rule's summary and the first paragraph of its reason,
// within the length that GitHub accepts.
func fullDescription(rule rule.Page) string {
	const most = 1024
	why, _, _ := strings.Cut(rule.Why, "\n\n")
	return text.CodePoints.Cut(rule.Summary+" "+why, most)
}

// sarifURI encodes a path as reports show it, from any system.
func sarifURI(path string) string {
	switch {
	case strings.HasPrefix(path, "//"):
		host, rest, _ := strings.Cut(path[2:], "/")
		return (&url.URL{Scheme: "file", Host: host, Path: "/" + rest}).String()
	case strings.HasPrefix(path, "/"), len(path) > 2 && path[1:3] == ":/":
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
	default:
		return (&url.URL{Path: path}).String()
	}
}
