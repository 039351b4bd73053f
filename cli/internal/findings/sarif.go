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
	run := object{
		"tool":       object{"driver": object{"name": "skillsp", "version": version, "rules": sarifRules(findings)}},
		"columnKind": "unicodeCodePoints", "results": terminal.List{},
	}
	log := object{"$schema": sarifSchemaURI, "version": "2.1.0", "runs": []object{run}}
	findings = inRepository(w.Paths, findings)
	return w.JSONWithList(log, len(findings), func(i int) any { return sarifResultOf(findings[i]) })
}

// sarifResult is not an object, because there may be many, and a map is much slower to encode.
type sarifResult struct {
	Level     string           `json:"level"`
	Locations [1]sarifLocation `json:"locations"`
	Message   struct {
		Text string `json:"text"`
	} `json:"message"`
	RuleID       string   `json:"ruleId"`
	Suppressions []object `json:"suppressions"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	EndColumn   int `json:"endColumn"`
	EndLine     int `json:"endLine"`
	StartColumn int `json:"startColumn"`
	StartLine   int `json:"startLine"`
}

func sarifResultOf(f Finding) sarifResult {
	levels := [...]string{rule.Error: "error", rule.Warning: "warning", rule.Info: "note", rule.Hint: "note"}
	// SARIF requires that either all the results of a run have this property, or none.
	suppressions := []object{}
	if f.suppressedBy != config.NotSilenced {
		kinds := [...]string{config.ByComment: "inSource", config.ByConfig: "external"}
		suppressions = append(suppressions, object{"kind": kinds[f.suppressedBy]})
	}
	result := sarifResult{RuleID: f.Rule.Name, Level: levels[f.Severity], Suppressions: suppressions}
	result.Message.Text = sarifEscapes.Replace(text.Printable(f.Message.String()))
	place := &result.Locations[0].Physical
	place.Artifact.URI = sarifURI(f.Path)
	place.Region = sarifRegion{StartLine: f.Line, StartColumn: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn}
	return result
}

// sarifRules describes the rules that have findings.
func sarifRules(findings []Finding) []object {
	found := map[string]bool{}
	for _, f := range findings {
		found[f.Rule.Name] = true
	}
	rules := []object{}
	for _, page := range rule.Pages() {
		if found[page.Name] {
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
