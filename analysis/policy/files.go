package policy

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file has the checks that look at other files.

// matches returns what a glob matches within the project. With first, it stops after one.
func (p Project) matches(dir, pattern string, first bool) (found []string) {
	if !files.Within(p.Top, filepath.Join(dir, filepath.FromSlash(pattern))) {
		return nil
	}
	for path := range p.View.Glob(dir, pattern) {
		found = append(found, path)
		if first {
			break
		}
	}
	return found
}

func (c *checker) checkRequired(dir string, isFolder bool) {
	var missing []string
	for _, pattern := range c.Require {
		if c.matches(dir, pattern, true) == nil {
			missing = append(missing, pattern)
		}
	}
	switch {
	case missing == nil:
	case isFolder:
		c.report(rule.PolicyFile, c.anchor, message.New("This folder has no %s, which the project requires.", message.Or(missing)))
	default:
		c.report(rule.PolicyFile, c.anchor, message.New("There is no %s beside this file, which the project requires.", message.Or(missing)))
	}
}

// nameOf returns the name by which other files list a file: that of its folder for a skill, else its own without the ending.
func nameOf(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(name, skill.FileName) {
		return filepath.Base(files.Parent(path))
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func (c *checker) checkListed(name string) {
	var missing []string
	for _, pattern := range c.ListedIn {
		lists := c.matches(c.Dir, pattern, false)
		isListed := lists == nil // that is reported once, in the configuration
		for _, list := range lists {
			inside := files.Within(c.View.Real(c.Top), c.View.Real(list))
			isListed = isListed || inside && mentions(c.View.Read(list).Text, name)
		}
		if !isListed {
			missing = append(missing, pattern)
		}
	}
	if missing != nil {
		c.report(rule.PolicyListed, c.anchor, message.New("%s is not listed in %s, which the project requires.", text.Quote(name), message.Or(missing)))
	}
}

// afterWord matches the end of a text after which a word goes on a sentence.
var afterWord = memo.Regexp(`[A-Za-z] $`)

// mentions reports whether a name occurs in a text, other than as a part of a longer name in English letters.
// A name that is one plain word, such as "new", does not count in the middle of a sentence.
func mentions(src, name string) bool {
	for span := range text.WholeOccurrences(src, name) {
		isProse := !strings.ContainsAny(name, "-_") && afterWord().MatchString(src[max(0, span.Start-2):span.Start])
		if !isProse {
			return true
		}
	}
	return false
}

// CheckGlobs reports the globs of the configuration that leave a policy without effect.
func (p Project) CheckGlobs() (findings []finding.Finding) {
	for _, policy := range p.Policies {
		for _, pattern := range policy.Files {
			if !strings.HasPrefix(pattern, "!") && p.matches(p.Dir, pattern, true) == nil {
				findings = append(findings, finding.Finding{
					Path: p.File(), Span: policy.Span, Rule: rule.PolicyUnused, Severity: rule.Info,
					Message: message.New("The glob %s matches nothing, so this policy checks nothing there. Globs start at the folder of this file.", text.Quote(pattern)),
				})
			}
		}
		for _, pattern := range policy.ListedIn {
			if p.matches(p.Dir, pattern, true) == nil {
				one := checker{Project: p, Policy: policy, content: &content{path: p.File()}}
				one.report(rule.PolicyListed, policy.Span, message.New("These files have to be listed in %s, which does not exist.", pattern))
				findings = append(findings, one.findings...)
			}
		}
	}
	return findings
}
