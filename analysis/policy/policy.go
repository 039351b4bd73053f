// Package policy checks files against the rules that a project states for itself in .skillsp.yaml.
// It knows no runtime, and does not decide which files are checked.
package policy

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/validation"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Project is a configuration with what its policies need.
type Project struct {
	*config.Config
	View *files.View
	Top  string // no policy looks outside this folder
	// SchemaOf returns a policy's schema, or nil if it has none that works.
	SchemaOf func(*config.Policy) *validation.Schema
}

var theProject = message.New("the project")

// checker applies one policy to one file or folder.
type checker struct {
	Project
	*config.Policy
	*content
	findings []finding.Finding
}

// content is a file as the policies read it. For a folder, only the path is set.
type content struct {
	path     string
	src      string
	anchor   text.Span       // where a finding about the whole file stands
	markdown *skill.Document // nil for another kind of file
	data     tree.Document   // the frontmatter, or the whole of a JSON, YAML or TOML file
	hasData  bool
}

func read(path string, file *files.File) *content {
	c := &content{path: path, src: file.Text, anchor: text.LineAt(file.Text, 0)}
	if skill.IsMarkdown(path) {
		c.markdown = resolve.Document(file)
		c.anchor = c.markdown.Anchor()
		c.data, c.hasData = tree.Document{Root: c.markdown.Front.Root, Problems: c.markdown.Front.Problems}, true
	} else if parse := tree.ParserFor(path); parse != nil {
		c.data, c.hasData = parse(file.Text), true
	}
	return c
}

// Check returns the findings of the policies on a file. hasReader says that another check reports it if the
// file cannot be read or parsed.
func (p Project) Check(path string, hasReader bool) (findings []finding.Finding) {
	policies := p.PoliciesFor(path)
	if len(policies) == 0 {
		return nil
	}
	file := p.View.Read(path)
	isText := !isBinary(p.View, path)
	c := &content{path: path}
	obstacle, isUnreadable := obstacleIn(file)
	if isText && !isUnreadable {
		c = read(path, file.WithLineFeeds())
	}
	for _, policy := range policies {
		one := checker{Project: p, Policy: policy, content: c}
		dir := files.Parent(path)
		if p.Names(policy, path, false) || filepath.Base(path) == skill.FileName && p.Names(policy, dir, true) {
			one.checkRequired(dir, false)
			one.checkListed(nameOf(path))
		}
		switch needed := one.textRule(); {
		case needed == nil || !isText:
		case !isUnreadable:
			one.checkSchema(hasReader)
			one.checkText()
		case !hasReader:
			one.cannotCheck(needed, obstacle)
			hasReader = true // one finding says it for all policies
		}
		findings = append(findings, one.findings...)
	}
	return findings
}

// HasSkill reports whether Check, for the skill in a folder, gives the findings on that folder.
func HasSkill(view *files.View, dir string) bool {
	entries, _ := view.List(dir)
	entry, ok := files.Find(entries, skill.FileName)
	return ok && entry.Kind == files.Regular
}

// CheckFolder returns the findings of the policies that name a folder.
func (p Project) CheckFolder(dir string) (findings []finding.Finding) {
	for _, policy := range p.Policies {
		if p.Names(policy, dir, true) {
			one := checker{Project: p, Policy: policy, content: &content{path: dir}}
			one.checkRequired(dir, true)
			one.checkListed(filepath.Base(dir))
			findings = append(findings, one.findings...)
		}
	}
	return findings
}

// isBinary looks only at the start of a file, which may be of any size.
func isBinary(view *files.View, path string) bool {
	head := make([]byte, 1024)
	n := copy(head, view.Read(path).Text)
	if view.Read(path).Err != nil {
		if stream, err := view.Open(path); err == nil {
			defer stream.Close()
			n, _ = stream.Read(head)
		}
	}
	return strings.Contains(string(head[:n]), "\x00") && !tree.IsUTF16(string(head[:n]))
}

// obstacleIn returns why a file's text cannot be judged.
func obstacleIn(file *files.File) (tree.Problem, bool) {
	if file.Err != nil {
		return tree.Problem{Cause: message.Of(file.Err)}, true
	}
	return tree.NotUTF8(file.Text)
}

// textRule returns one of the policy's rules that need the file's text, or nil.
func (c *checker) textRule() *rule.Rule {
	switch {
	case c.Schema != nil:
		return rule.PolicySchema
	case c.Headings != nil:
		return rule.PolicyHeading
	case c.Forbid != nil || c.Contains != nil:
		return rule.PolicyText
	case c.MaxDescription+c.MaxBody+c.MaxLines > 0:
		return rule.PolicySize
	default:
		return nil
	}
}

func (c *checker) cannotCheck(broken *rule.Rule, problem tree.Problem) {
	cause := message.New("skillsp cannot check this file against the project's policy: %s.", problem.Cause)
	c.findings = append(c.findings, finding.Finding{
		Path: c.path, Span: problem.Span, Rule: broken, Severity: c.severity(), Message: message.Sentences(cause, problem.Advice),
	})
}

func (c *checker) severity() rule.Severity {
	severity, _ := rule.SeverityNamed(c.Severity) // the configuration has checked it
	return severity
}

// report adds a finding whose message ends with the policy's own.
func (c *checker) report(broken *rule.Rule, span text.Span, sentences ...message.Message) *finding.Finding {
	c.findings = append(c.findings, finding.Finding{
		Path: c.path, Span: span, Rule: broken, Severity: c.severity(),
		Message: message.Sentences(append(sentences, own(c.Message))...),
	})
	return &c.findings[len(c.findings)-1]
}

// own returns the project's words as a sentence, or zero if there are none.
func own(words string) message.Message {
	const maxLength = 400
	words = text.Squeeze(words)
	switch short := text.CodePoints.Cut(words, maxLength); {
	case words == "":
		return message.Message{}
	case short != words:
		return message.Verbatim(short + "…")
	default:
		return message.Verbatim(words)
	}
}
