package findings

import (
	"net/url"
	"slices"
	"strings"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/text"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

const sarifSchemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// In a SARIF message, brackets make a link and braces make a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF prints a report as a SARIF log, which includes the suppressed findings. The version is skillsp's.
func SARIF(w *terminal.Writer, r Report, version string) error {
	findings := slices.Concat(r.Findings, r.Suppressed)
	results := []object{}
	for _, f := range inRepository(w.Paths, findings) {
		results = append(results, sarifResult(f))
	}
	run := object{
		"tool":       object{"driver": object{"name": "skillsp", "version": version, "rules": sarifRules(findings)}},
		"columnKind": "unicodeCodePoints", "results": results,
	}
	return w.JSON(object{"$schema": sarifSchemaURI, "version": "2.1.0", "runs": []object{run}})
}

func sarifResult(f Finding) object {
	levels := [...]string{rule.Error: "error", rule.Warning: "warning", rule.Info: "note", rule.Hint: "note"}
	// SARIF requires that either all the results of a run have this property, or none.
	suppressions := [...][]object{config.NotSilenced: {}, config.ByComment: {{"kind": "inSource"}}, config.ByConfig: {{"kind": "external"}}}
	return object{
		"ruleId": f.Rule.Name, "level": levels[f.Severity], "message": object{"text": sarifEscapes.Replace(text.Printable(f.Message.String()))},
		"suppressions": suppressions[f.suppressedBy],
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": object{"uri": sarifURI(f.Path)},
			"region":           object{"startLine": f.Line, "startColumn": f.Column, "endLine": f.EndLine, "endColumn": f.EndColumn},
		}}},
	}
}

// sarifRules describes the rules that have findings.
func sarifRules(findings []Finding) []object {
	rules := []object{}
	for _, page := range rule.Pages() {
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule.Name == page.Name }) {
			rules = append(rules, object{
				"id": page.Name, "shortDescription": object{"text": page.Summary}, "fullDescription": object{"text": fullDescription(page)},
				"help": object{"text": page.Why, "markdown": page.Why},
			})
		}
	}
	return rules
}

// fullDescription returns a rule's summary and the first paragraph of its reason,
// within the length that GitHub accepts.
func fullDescription(page rule.Page) string {
	const maxLength = 1024
	why, _, _ := strings.Cut(page.Why, "\n\n")
	return text.CodePoints.Cut(page.Summary+" "+why, maxLength)
}

// sarifURI turns a path, as reports show it on any operating system, into a URI.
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
