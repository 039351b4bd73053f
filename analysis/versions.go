package analysis

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// versioned is one of the manifests that a plugin has for several runtimes.
type versioned struct {
	path    message.Path // shown from the plugin's folder
	name    string
	written *tree.Node
	version string // without a v before it, and without the build after a +
}

// checkVersions reports a manifest whose version is not that of its plugin's other manifests. The first manifest that
// a runtime judges also reports those that none judges.
func checkVersions(site *resolve.Site, parts []resolve.Part) (findings []finding.Finding) {
	own := parts[0]
	if own.Kind != resolve.Manifest {
		return nil
	}
	all := manifestsIn(site.View, own.Plugin)
	self := slices.IndexFunc(all, func(m versioned) bool { return m.path.Full == own.Path })
	if self < 0 {
		return nil
	}
	name := all[self].name
	all = slices.DeleteFunc(all, func(m versioned) bool { return m.name != name })
	agreeing := prevailing(all)
	if len(agreeing) == len(all) {
		return nil
	}
	isJudged := func(m versioned) bool { return len(site.Parts(m.path.Full, nil)) > 0 }
	first := slices.IndexFunc(all, isJudged)
	isFirst := first >= 0 && all[first].path.Full == own.Path
	for _, m := range all {
		isOwn := m.path.Full == own.Path
		if m.version == agreeing[0].version || !isOwn && (!isFirst || isJudged(m)) {
			continue
		}
		f := versionFinding(m, agreeing)
		if isOwn {
			for _, part := range parts {
				f.Runtimes = finding.AppendNew(f.Runtimes, part.Runtime.Name)
			}
		}
		findings = append(findings, f)
	}
	return findings
}

// manifestsIn returns the manifests of a plugin that have a version. Tools that are not modelled keep theirs
// in folders such as .kimi-plugin.
func manifestsIn(view *files.View, dir string) (all []versioned) {
	var paths []string
	for _, r := range resolve.Runtimes() {
		paths = finding.AppendNew(paths, r.Files().Manifests...)
	}
	entries, _ := view.List(dir)
	for _, e := range entries {
		if e.Name[0] == '.' && strings.HasSuffix(e.Name, "-plugin") {
			paths = finding.AppendNew(paths, e.Name+"/plugin.json")
		}
	}
	paths = slices.DeleteFunc(paths, func(rel string) bool {
		first, _, _ := strings.Cut(rel, "/")
		_, there := files.Find(entries, first)
		return !there || !view.IsFile(filepath.Join(dir, rel))
	})
	if len(paths) < 2 {
		return nil
	}
	for _, rel := range paths {
		path := filepath.Join(dir, rel)
		root := tree.ParseJSON(view.Read(path).Text).Root
		written := root.Get("version")
		version, _, _ := strings.Cut(strings.TrimPrefix(written.Str(), "v"), "+")
		// A release fills in a placeholder, or 0.0.0.
		if numbers := versionNumbers(version); len(numbers) > 0 && slices.Max(numbers) > 0 {
			all = append(all, versioned{message.Path{Full: path, Shown: rel}, root.Get("name").Str(), written, version})
		}
	}
	return all
}

// prevailing returns the manifests with the most common version; of several such versions, the highest.
func prevailing(all []versioned) (best []versioned) {
	for _, m := range all {
		same := slices.DeleteFunc(slices.Clone(all), func(other versioned) bool { return other.version != m.version })
		if best == nil || cmp.Or(len(same)-len(best), compareVersions(m, best[0])) > 0 {
			best = same
		}
	}
	return best
}

func compareVersions(a, b versioned) int {
	return slices.Compare(versionNumbers(a.version), versionNumbers(b.version))
}

// versionNumbers returns the numbers with which a version starts.
func versionNumbers(version string) (numbers []int) {
	release, _, _ := strings.Cut(version, "-")
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func versionFinding(m versioned, agreeing []versioned) finding.Finding {
	f := finding.Finding{Path: m.path.Full, Span: m.written.Span, Severity: rule.Info, Rule: rule.ManifestVersion}
	var others []message.Path
	for _, other := range agreeing {
		others = append(others, other.path)
		f.Related = append(f.Related, resolve.Place{Path: other.path.Full, Span: other.written.Span, Label: message.New("has another version")})
	}
	theirs := agreeing[0].version
	problem := message.New("The plugin's version is %s here, but %s in %s.", text.Quote(m.written.Text), text.Quote(theirs), message.And(others))
	if compareVersions(m, agreeing[0]) >= 0 {
		f.Message = message.Sentences(problem, message.New("If they are released together, give them the same version."))
		return f
	}
	if len(agreeing) > 1 {
		f.Severity = rule.Warning // the others are kept in step, and this one was forgotten
	}
	f.Message = message.Sentences(problem, message.New("Users who install from this manifest see the older version, and may miss updates. Raise it."))
	edit := text.Edit{Span: m.written.Span, New: tree.QuoteJSON(theirs)}
	f.Fixes = []change.Set{change.Guess(message.New("Change to %s", text.Quote(theirs)), m.path.Full, edit)}
	return f
}
