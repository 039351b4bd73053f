// Package helpers checks what a skill writes for a runtime that follows tags: the tags themselves, the Python in <code>,
// and the calls of the helpers. It runs nothing, and leaves paths and the interfaces of scripts to other packages.
package helpers

import (
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Check reports the mistakes in a skill and its bundled Markdown. It also returns the calls of scripts that a helper
// makes, by the file that has them.
func Check(s *resolve.Skill) (findings []finding.Finding, runs map[string][]calls.Call) {
	runtime := followerOf(s)
	if runtime == nil {
		return nil, nil
	}
	runs = map[string][]calls.Call{}
	for _, path := range paths.Pages(s) {
		doc := s.Doc
		if path != s.Path {
			doc = resolve.Document(s.View.Read(path))
		}
		p := checkedPage(s, runtime, path, doc)
		findings = append(findings, p.findings...)
		runs[path] = p.runs
	}
	for i := range findings {
		findings[i].Runtimes = []string{runtime.Name}
	}
	return findings, runs
}

// Runs returns the calls of scripts that a helper makes in one Markdown file of a skill, given any content of the file.
func Runs(s *resolve.Skill, path string, content *files.File) []calls.Call {
	runtime := followerOf(s)
	if runtime == nil || !strings.Contains(content.Text, skill.RunHelper) {
		return nil
	}
	return checkedPage(s, runtime, path, resolve.Document(content)).runs
}

// followerOf returns the judging runtime that follows tags, or nil.
func followerOf(s *resolve.Skill) *resolve.Runtime {
	for _, verdict := range s.Verdicts {
		if verdict.Runtime.FollowsTags() {
			return verdict.Runtime
		}
	}
	return nil
}

func checkedPage(s *resolve.Skill, runtime *resolve.Runtime, path string, doc *skill.Document) *page {
	p := &page{
		skill: s, ownName: s.Doc.Front.Root.Get("name").Str(), path: path, doc: doc,
		runtime: runtime.Title, executor: runtime.Executor(), bound: map[string]bool{},
	}
	p.check()
	return p
}

// page is the check of one Markdown file.
type page struct {
	skill    *resolve.Skill
	ownName  string
	path     string
	doc      *skill.Document
	runtime  string // its title
	executor *resolve.Executor
	bound    map[string]bool // the names that any example defines, because they outlast a block

	findings []finding.Finding
	runs     []calls.Call
}

func (p *page) add(broken *rule.Rule, span text.Span, msg message.Message, fixes ...change.Set) *finding.Finding {
	p.findings = append(p.findings, finding.Finding{Path: p.path, Span: span, Severity: broken.Severity, Rule: broken, Message: msg, Fixes: fixes})
	return &p.findings[len(p.findings)-1]
}

func (p *page) check() {
	for _, tag := range resolve.Capped(p.doc.Body().MalformedTags) {
		p.malformedTag(tag)
	}
	blocks := resolve.Capped(p.doc.CodeBlocks())
	p.unclosedBlocks(blocks)

	examples := slices.Concat(p.readBlocks(blocks), p.readFences())
	var read []text.Span
	for _, example := range examples {
		python.Walk(example.module, func(node python.Node) bool {
			if name, ok := node.(*python.Name); ok && name.Bound {
				p.bound[name.ID] = true
			}
			return true
		})
		read = append(read, example.parsedPart())
	}
	for _, example := range examples {
		example.checkNames()
		example.checkCalls()
	}
	p.checkOtherCalls(read)
}

// readBlocks parses the <code> blocks, and reports those that are not Python.
func (p *page) readBlocks(blocks []skill.CodeBlock) (examples []snippet) {
	for _, block := range blocks {
		if block.Closed {
			example := p.parse(p.doc.Body().CodeIn(block.Opening.Start, block.Inner), true)
			example.checkSyntax()
			examples = append(examples, example)
		}
	}
	return examples
}

// readFences parses the fences with Python that calls a helper. Any other fence may be for a script. A fence may be a
// fragment, so most syntax errors are no mistake in it.
func (p *page) readFences() (examples []snippet) {
	body := p.doc.Body()
	for _, fence := range body.Fences {
		isPython := slices.Contains([]string{"python", "python3", "py"}, strings.ToLower(fence.Language))
		if !isPython && fence.Language != "" {
			continue
		}
		example := p.parse(body.Code(fence), true)
		isForHelper := isPython && containsHelper(example.code.Text)
		if problem := example.module.Error; isForHelper && problem != nil && problem.Twin != "" {
			example.reportTwins()
		}
		if isForHelper || example.callsHelper() {
			examples = append(examples, example)
		}
	}
	return examples
}

func containsHelper(code string) bool {
	return slices.ContainsFunc(helperNames(), func(name string) bool { return strings.Contains(code, name) })
}

// callsHelper reports whether the snippet calls a helper, or a function that is evidently meant to be one.
func (s snippet) callsHelper() (found bool) {
	python.Walk(s.module, func(node python.Node) bool {
		if call, ok := node.(*python.Call); ok {
			_, _, isHelper := helperOf(call)
			found = found || isHelper || s.meantHelper(call) != ""
		}
		return !found
	})
	return found
}

// The limits of the search for the end of a call outside a valid example.
const (
	maxCallLength = 4096
	maxCallEnds   = 16
)

// checkOtherCalls checks the calls of helpers outside the code that was read: in a sentence, or in a block that does
// not parse as a whole.
func (p *page) checkOtherCalls(read []text.Span) {
	done := 0
	for _, call := range resolve.Capped(p.doc.Body().Calls) {
		start := call.HelperSpan.Start
		before := p.doc.Text[:start]
		isOther := strings.HasSuffix(before, ".") || strings.HasSuffix(before, "def ")
		if start < done || isOther || slices.ContainsFunc(read, call.HelperSpan.Overlaps) {
			continue
		}
		if mention, ok := p.callAt(start); ok {
			mention.checkCalls()
			done = mention.code.Offset(len(mention.code.Text) - 1)
		}
	}
}

// callAt returns the shortest text at an offset that ends in ")" and parses.
func (p *page) callAt(start int) (snippet, bool) {
	rest := p.doc.Text[start:min(start+maxCallLength, len(p.doc.Text))]
	length := 0
	for range maxCallEnds {
		n := strings.IndexByte(rest[length:], ')')
		if n < 0 {
			break
		}
		length += n + 1
		if call := p.parse(p.doc.Body().CodeFrom(text.Span{Start: start, End: start + length}), false); call.module.Error == nil {
			return call, true
		}
	}
	return snippet{}, false
}

// snippet is a piece of Python in a page.
type snippet struct {
	*page
	code   markdown.Code
	module *python.Module
	whole  bool // it is an example to run, and not a mention in a sentence
}

func (p *page) parse(code markdown.Code, whole bool) snippet {
	return snippet{p, code, python.Parse(code.Text), whole}
}

// parsedPart returns the part of the page for which the snippet has a tree. It ends before a syntax error.
func (s snippet) parsedPart() text.Span {
	end := len(s.code.Text)
	if s.module.Error != nil {
		end = 0
		for _, statement := range s.module.Body {
			end = statement.Span().End
		}
	}
	return s.code.Span(text.Span{End: end})
}

// report adds a finding on a span of the code, unless the example is wrong on purpose. Findings of a rule with the same
// mistake, if that is not "", become one.
func (s snippet) report(broken *rule.Rule, mistake string, span text.Span, msg message.Message, fixes ...change.Set) {
	// The words of the code itself are no remark on it.
	statement := text.Span{End: len(s.code.Text)}
	if s.whole {
		statement.Start = span.Start
		if rest := strings.IndexAny(s.code.Text[span.End:], "#\r\n"); rest >= 0 {
			statement.End = span.End + rest
		}
	}
	if len(s.findings) <= resolve.MaxSameKind && !calls.IsWrongOnPurpose(s.doc, s.path, s.code.Span(statement)) {
		s.add(broken, s.code.Span(span), msg, fixes...).Mistake = mistake
	}
}

// edit returns an edit of the page that replaces a span of the code.
func (s snippet) edit(span text.Span, with string) text.Edit {
	return text.Edit{Span: s.code.Span(span), New: with}
}

// replacement returns the fix that replaces a span of the code with a short text.
func (s snippet) replacement(span text.Span, with string) change.Set {
	return change.Guess(message.New("Change to %s", with), s.path, s.edit(span, with))
}
