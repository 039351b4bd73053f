package config

import (
	"slices"
	"strings"

	"skillsp/internal/glob"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Names are the words that a configuration may use.
type Names struct{ Runtimes, Rules []string }

// Parse reads the configuration of the folder dir.
func Parse(dir, src string, names Names) *Config {
	doc := tree.ParseFields(src, text.Span{End: len(src)}, func(string) bool { return false })
	p := parser{&Config{Dir: dir, Levels: map[string]string{}, Problems: doc.Problems}, names, src}
	for _, pair := range doc.Root.Duplicates() {
		p.addProblem(pair.Key.Span, message.New("%s is set twice", text.Quote(pair.Key.Text)), message.New("Keep one."))
	}
	for _, pair := range p.entries(doc.Root, aKey, []string{"runtimes", "overrides", "rules", "exclude", "policies"}) {
		switch pair.Key.Text {
		case "runtimes":
			p.Runtimes = p.runtimes(pair)
		case "overrides":
			p.readOverrides(pair)
		case "rules":
			p.readRules(pair.Value)
		case "exclude":
			p.exclude = p.globs(pair)
		case "policies":
			p.readPolicies(pair)
		}
	}
	if problem, ok := tree.NotUTF8(src); ok {
		p.Problems = []tree.Problem{problem} // the others may follow from it
	}
	return p.Config
}

type parser struct {
	*Config
	names Names
	src   string
}

func (p parser) addProblem(span text.Span, cause, advice message.Message) {
	p.Problems = append(p.Problems, tree.Problem{Span: span, Cause: cause, Advice: advice})
}

// What an unknown word was meant to be.
var (
	aKey     = message.New("key")
	aRule    = message.New("rule")
	aRuntime = message.New("runtime")
	aLevel   = message.New("level")
)

// oneOf reports whether a scalar is one of the known words.
func (p parser) oneOf(n *tree.Node, what message.Message, known []string) bool {
	if slices.Contains(known, n.Text) {
		return true
	}
	advice := message.New("Choose from %s.", message.Or(known))
	if near := text.Nearest(n.Text, known); near != "" {
		advice = message.New("Did you mean %s?", near)
	} else if what == aRule {
		advice = message.New("skillsp rules lists them.")
	}
	p.addProblem(n.Span, message.New("there is no %s %s", what, text.Quote(n.Text)), advice)
	return false
}

// entries returns the pairs of a map whose keys are known.
func (p parser) entries(n *tree.Node, what message.Message, known []string) []tree.Pair {
	if n != nil && n.Kind != tree.Map && n.Kind != tree.Null && !n.Salvaged {
		p.addProblem(n.Span, message.New("this is %s, but a map is expected", n.Kind.Message()), message.New(`Write "%s: value" lines.`, what))
	}
	return slices.DeleteFunc(slices.Clone(n.Entries()), func(pair tree.Pair) bool { return !p.oneOf(pair.Key, what, known) })
}

// strings returns a string, or the strings of a list.
func (p parser) strings(pair tree.Pair) []*tree.Node {
	items := slices.Clone(pair.Value.Items)
	if pair.Value.Kind != tree.List && pair.Value.Kind != tree.Null {
		items = []*tree.Node{pair.Value}
	}
	return slices.DeleteFunc(items, func(item *tree.Node) bool {
		if item.Kind != tree.String {
			p.addProblem(item.Span, message.New("%s contains %s, but a string is expected", pair.Key.Text, item.Kind.Message()), message.Message{})
		}
		return item.Kind != tree.String
	})
}

func (p parser) runtimes(pair tree.Pair) []string {
	var names []string
	for _, item := range p.strings(pair) {
		if p.oneOf(item, aRuntime, p.names.Runtimes) {
			names = append(names, item.Text)
		}
	}
	return names
}

func (p parser) validGlobs(pair tree.Pair) (globs []string) {
	for _, item := range p.strings(pair) {
		if err := glob.Check(item.Text, message.New("the glob %s", text.Quote(item.Text))); err != nil {
			p.addProblem(item.Span, message.Of(err), message.Message{})
			continue
		}
		globs = append(globs, item.Text)
	}
	return globs
}

func (p parser) globs(pair tree.Pair) []string {
	globs := p.validGlobs(pair)
	for i, pattern := range globs {
		globs[i] = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
	}
	return globs
}

// list returns the entries of a list in which each names some files.
func (p parser) list(pair tree.Pair) []*tree.Node {
	if pair.Value.Kind != tree.List && pair.Value.Kind != tree.Null {
		p.addProblem(pair.Key.Span, message.New("%s is %s, not a list", pair.Key.Text, pair.Value.Kind.Message()),
			message.New(`Start each entry with "- files:".`))
	}
	return pair.Value.Items
}

func (p parser) readOverrides(pair tree.Pair) {
	for _, item := range p.list(pair) {
		var o override
		before := len(p.Problems)
		for _, field := range p.entries(item, aKey, []string{"files", "runtimes"}) {
			if field.Key.Text == "files" {
				o.files = p.globs(field)
			} else {
				o.runtimes = p.runtimes(field)
			}
		}
		if len(o.files) > 0 && len(o.runtimes) > 0 {
			p.overrides = append(p.overrides, o)
		} else if len(p.Problems) == before {
			p.addProblem(item.Span, message.New("an override needs both files and runtimes"), message.Message{})
		}
	}
}

var severities = []string{"hint", "info", "warning", "error"}

func (p parser) readRules(rules *tree.Node) {
	for _, pair := range p.entries(rules, aRule, p.names.Rules) {
		if p.oneOf(pair.Value, aLevel, append([]string{Off}, severities...)) {
			p.Levels[pair.Key.Text] = pair.Value.Text
		}
	}
}
