package evals

import (
	"path/filepath"
	"regexp"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// The files of a case, as Claude Code 2.1.358 has them.
const (
	promptFile    = "prompt.md"
	caseFile      = "case.yaml"
	gradersFolder = "graders"
)

// Case is a case of `claude plugin eval`. Its graders may say which skill it is for.
type Case struct {
	File    string   // the one with the prompt, or with the problem
	Request Request  // its ShouldTrigger is up to each grader
	Plugins []string // the folders of the plugins that it tests, if it names any
	Graders []Grader
	Problem tree.Problem // why it cannot be used; it has no Cause if it can
}

// Grader is a check that some skill was called, or that none of some was.
type Grader struct {
	File          string
	Span          text.Span // of its pattern, if it has one
	ShouldTrigger bool
	pattern       *regexp.Regexp
}

// Matches reports whether the call of a skill with some ID counts for the grader.
func (g Grader) Matches(id string) bool {
	return g.pattern.MatchString(`{"skill":` + tree.QuoteJSON(id) + "}")
}

var patternWord = memo.Regexp(`\\+.|[\w-]+:?`)

// Words returns the words in the grader's pattern, other than a plugin's prefix. src is the text of its file.
func (g Grader) Words(src string) (words []Name) {
	pattern := g.Span.In(src)
	for _, at := range patternWord().FindAllStringIndex(pattern, -1) {
		word := pattern[at[0]:at[1]]
		if !strings.ContainsAny(word, `\:`) {
			words = append(words, Name{word, text.Span{Start: g.Span.Start + at[0], End: g.Span.Start + at[1]}})
		}
	}
	return words
}

// ReadCase reads the case in a folder. As in Claude Code, prompt.md overrides case.yaml, and the graders of both count.
func ReadCase(view *files.View, dir string) (c Case) {
	for _, name := range []string{caseFile, promptFile} {
		if has(view, dir, name) {
			c.add(view, files.Child(dir, name))
		}
	}
	graders := files.Child(dir, gradersFolder)
	entries, _ := view.List(graders)
	for _, e := range entries {
		if path := files.Child(graders, e.Name); e.Kind == files.Regular && filepath.Ext(e.Name) == ".md" {
			c.addGrader(path, c.read(view, path).fields)
		}
	}
	if c.Request.Text == "" {
		c.fail(c.File, tree.Problem{Cause: message.New("this case has no prompt")})
	} else if len(c.Graders) == 0 && strings.HasPrefix(c.Request.Text, "/") {
		c.fail(c.File, tree.Problem{Cause: message.New("this case types a slash command, so the model does not choose")})
	}
	return c
}

// add takes what case.yaml or prompt.md has.
func (c *Case) add(view *files.View, path string) {
	p := c.read(view, path)
	if c.Problem.Cause.IsZero() && (p.prompt.Text != "" || c.File == "") {
		c.File, c.Request = path, p.prompt
	}
	if plugins := p.fields.Get("plugins"); plugins != nil {
		c.Plugins = nil
		for _, item := range plugins.Elements() {
			c.Plugins = append(c.Plugins, filepath.Join(files.Parent(path), item.Str()))
		}
	}
	for _, grader := range p.fields.Get("graders").Elements() {
		c.addGrader(path, grader)
	}
	if history := p.fields.Get("context", "history_file"); history != nil {
		c.fail(path, tree.Problem{Span: history.Span, Cause: message.New("this case continues a conversation, and skillsp sends only one request")})
	}
}

func (c *Case) addGrader(path string, n *tree.Node) {
	if n.Get("type").Str() != "tool_used" || n.Get("tool").Str() != "Skill" {
		return
	}
	isZero := func(key string) bool { return n.Get(key).Is(tree.Number) && n.Get(key).Text == "0" }
	if isZero("min") && !isZero("max") {
		return // it passes with a call and without one
	}
	g, match := Grader{File: path, ShouldTrigger: !isZero("max")}, n.Get("input_match")
	if match != nil {
		g.Span = match.Span
	}
	var err error
	if g.pattern, err = regexp.Compile(match.Str()); err != nil {
		c.fail(path, tree.Problem{Span: g.Span, Cause: message.New("skillsp cannot use this input_match (%s)", err.Error())})
		return
	}
	c.Graders = append(c.Graders, g)
}

// fail keeps the first problem.
func (c *Case) fail(path string, problem tree.Problem) {
	if c.Problem.Cause.IsZero() {
		c.File, c.Problem = path, problem
	}
}

// casePart is one file of a case.
type casePart struct {
	fields   *tree.Node
	prompt   Request
	problems []tree.Problem
}

type casePartKey struct{}

func (c *Case) read(view *files.View, path string) casePart {
	file := view.Read(path)
	p := memo.Of(&file.Derived, casePartKey{}, func() casePart { return parseCasePart(file.WithLineFeeds(), filepath.Base(path) == caseFile) })
	if len(p.problems) > 0 {
		c.fail(path, p.problems[0])
	}
	return p
}

func parseCasePart(file *files.File, isYAML bool) (p casePart) {
	if file.Err != nil {
		return casePart{problems: []tree.Problem{{Cause: message.Of(file.Err)}}}
	}
	src := file.Text
	if problem, ok := tree.NotUTF8(src); ok {
		return casePart{problems: []tree.Problem{problem}}
	}
	if isYAML {
		yaml := tree.ParseYAML(src, text.Span{Start: len(src) - len(strings.TrimPrefix(src, text.BOM)), End: len(src)})
		p.fields, p.problems = yaml.Root, yaml.Problems
		if prompt := yaml.Root.Get("execution", "prompt"); prompt != nil {
			p.prompt = Request{Text: strings.TrimSpace(prompt.Str()), Span: prompt.Span}
		}
		return p
	}
	doc := skill.Parse(src, &schema.Vocabulary{})
	body := strings.TrimSpace(doc.BodySpan.In(src))
	start := doc.BodySpan.Start + strings.Index(doc.BodySpan.In(src), body)
	prompt := Request{Text: strings.ReplaceAll(body, "\r\n", "\n"), Span: text.Span{Start: start, End: start + len(body)}}
	return casePart{doc.Front.Root, prompt, doc.Front.Problems}
}
