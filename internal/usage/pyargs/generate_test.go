package pyargs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// plan is a parser that a generated script builds.
type plan struct {
	names    []string
	keywords []string
	args     []plannedArgument
	subs     []*plan
	needsSub bool
	group    string // the keywords of its exclusive group
}

type plannedArgument struct {
	names    []string
	keywords []string
	counts   []int // of values that it accepts
	values   []string
	required bool
	grouped  bool
}

func (a plannedArgument) isOption() bool { return a.names[0][0] == '-' }

type generator struct {
	*rand.Rand
	top  []string // the script's lines before its main code
	body []string
	next int // numbers the variables
}

func pick[T any](g *generator, items ...T) T { return items[g.IntN(len(items))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) shuffled(words string) []string {
	list := strings.Fields(words)
	g.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

const (
	longNames  = "--format --force --form --out --output --output-dir --dry-run --name --limit --verbose --级别 -named"
	shortNames = "-f -o -q -v -n -x -é -1"
	subNames   = "list ls add remove show"
)

func (g *generator) plan(depth int) *plan {
	p := &plan{group: pick(g, "", "required=True")}
	if g.oneIn(5) {
		p.keywords = append(p.keywords, "allow_abbrev=False")
	}
	long, short := g.shuffled(longNames), g.shuffled(shortNames)
	hasGroup := g.oneIn(3)
	for i := range g.IntN(6) {
		names := pick(g, []string{long[i]}, []string{long[i]}, []string{short[i], long[i]}, []string{short[i]})
		p.args = append(p.args, g.option(names, hasGroup && g.oneIn(2)))
	}
	hasSubs := depth < 2 && g.oneIn(2+3*depth)
	for i := range pick(g, 0, 0, 1, 1, 2, 3) {
		if !hasSubs || g.oneIn(5) {
			p.args = append(p.args, g.positional(fmt.Sprint("value", i), hasSubs, hasGroup))
		}
	}
	if hasSubs {
		p.needsSub = g.oneIn(2)
		names := g.shuffled(subNames)
		for i := range 1 + g.IntN(3) {
			sub := g.plan(depth + 1)
			sub.names = []string{names[i]}
			if i == 0 && g.oneIn(2) {
				sub.names = append(sub.names, names[4])
			}
			p.subs = append(p.subs, sub)
		}
	}
	return p
}

func (g *generator) option(names []string, grouped bool) plannedArgument {
	a := plannedArgument{names: names, grouped: grouped, counts: []int{0}}
	if g.oneIn(3) {
		a.keywords = []string{"action=" + pick(g, `"store_true"`, `"count"`, `"store_const", const=1`, "$.BooleanOptionalAction")}
		return a
	}
	if g.oneIn(15) {
		a.keywords = []string{`action="version", version="1"`}
		return a
	}
	g.takeValues(&a, pick(g, "", "", "", "", "", `"?"`, `"*"`, `"+"`, "1", "2"))
	if g.oneIn(8) {
		a.keywords = append(a.keywords, `action="append"`)
	} else if g.oneIn(4) {
		a.keywords = append(a.keywords, "default="+strconv.Quote(a.values[0]))
	}
	if a.required = !grouped && g.oneIn(5); a.required {
		a.keywords = append(a.keywords, "required=True")
	}
	return a
}

func (g *generator) positional(name string, fixed, hasGroup bool) plannedArgument {
	a := plannedArgument{names: []string{name}}
	nargs := pick(g, "", "", "2")
	if !fixed && g.oneIn(2) {
		nargs = pick(g, `"?"`, `"?"`, `"*"`, "$.ONE_OR_MORE")
	}
	g.takeValues(&a, nargs)
	if nargs == `"?"` && g.oneIn(2) || nargs == `"*"` {
		a.keywords = append(a.keywords, "default="+strconv.Quote(a.values[0]))
	}
	a.grouped = hasGroup && nargs == `"?"` && g.oneIn(2)
	return a
}

func (g *generator) takeValues(a *plannedArgument, nargs string) {
	a.counts = map[string][]int{"": {1}, "1": {1}, "2": {2}, `"?"`: {0, 1}, `"*"`: {0, 1, 2}}[nargs]
	if a.counts == nil {
		a.counts = []int{1, 2, 3}
	}
	if nargs != "" {
		a.keywords = append(a.keywords, "nargs="+nargs)
	}
	a.values = []string{"a", "file.txt", "-5", "-.5", "two words", "-z y", "", "-", "k=v", "list"}
	switch g.IntN(8) {
	case 0, 1:
		a.values = []string{"json", "csv"}
		forms := []string{`["json", "csv"]`, "FORMATS", "sorted(WRITERS)", "WRITERS.keys()", `"json csv".split()`, "[f for f in FORMATS]"}
		a.keywords = append(a.keywords, "choices="+pick(g, forms...))
	case 2:
		a.values = []string{"1", "2", "02", "+1"}
		a.keywords = append(a.keywords, "type=int", "choices="+pick(g, "[1, 2]", "range(1, 3)"))
	case 3:
		a.keywords = append(a.keywords, `help=f"up to {len(FORMATS)}"`)
	}
}

func (g *generator) variable(prefix string) string {
	g.next++
	return fmt.Sprint(prefix, g.next)
}

func (g *generator) say(format string, args ...any) {
	g.body = append(g.body, strings.Split(fmt.Sprintf(format, args...), "\n")...)
}

func quoted(names []string) (list []string) {
	for _, name := range names {
		list = append(list, strconv.Quote(name))
	}
	return list
}

func commas(lists ...[]string) string { return strings.Join(slices.Concat(lists...), ", ") }

// build writes the code that makes a parser with a call that starts as given, and returns its variable.
func (g *generator) build(p *plan, callee string, arguments []string) string {
	args := p.args
	if len(args) > 0 && !args[0].grouped && g.oneIn(4) {
		parent := g.variable("common")
		g.say("%s = $.ArgumentParser(add_help=False)", parent)
		g.add(parent, args[0])
		args, arguments = args[1:], append(arguments, "parents=["+parent+"]")
	}
	parser, group := g.variable("parser"), ""
	g.say("%s = %s(%s)", parser, callee, commas(arguments, p.keywords))
	for _, a := range args {
		if !a.grouped {
			g.add(parser, a)
			continue
		}
		if group == "" {
			group = g.variable("group")
			g.say("%s = %s%s.add_mutually_exclusive_group(%s)", group, parser, pick(g, "", ".add_argument_group()"), p.group)
		}
		g.say("%s.add_argument(%s)", group, commas(quoted(a.names), a.keywords))
	}
	if p.subs == nil {
		return parser
	}
	subs := g.variable("commands")
	form := pick(g, "%s = %s.add_subparsers(dest=%[1]q, required=%[3]s)", "%s = %s.add_subparsers(dest=%[1]q)\n%[1]s.required = %[3]s")
	g.say(form, subs, parser, map[bool]string{true: "True", false: "False"}[p.needsSub])
	for _, sub := range p.subs {
		names := quoted(sub.names)
		g.build(sub, subs+".add_parser", []string{names[0], "aliases=[" + commas(names[1:]) + "]"})
	}
	return parser
}

func (g *generator) add(parser string, a plannedArgument) {
	names, all := commas(quoted(a.names)), commas(quoted(a.names), a.keywords)
	switch g.IntN(12) {
	case 0:
		helper := g.variable("add")
		g.top = append(g.top, fmt.Sprintf("def %s(target):\n    target.add_argument(%s)\n    return target", helper, all))
		g.say(pick(g, "%s(%s)", "%s(target=%s)", "%[2]s = %[1]s(%[2]s)"), helper, parser)
	case 1:
		g.say("forward(%s, %s)", parser, all)
	case 2:
		g.say("for names, more in [([%s], dict(%s))]:\n    %s.add_argument(*names, **more)", names, commas(a.keywords), parser)
	case 3:
		g.say("%s.add_argument_group('more').add_argument(%s)", parser, all)
	case 4:
		g.say("add = %s.add_argument\nadd(%s)", parser, all)
	case 5:
		g.say("for name in ('skip', 'take'):\n    if name == 'skip':\n        continue\n    %s.add_argument(%s)", parser, all)
	default:
		g.say("%s.add_argument(%s)", parser, all)
	}
}

func (g *generator) script(p *plan) string {
	g.top, g.body = nil, nil
	parser := g.build(p, "$.ArgumentParser", nil)
	indented := "\n    " + strings.Join(g.body, "\n    ") + "\n    "
	main := pick(g,
		strings.Join(g.body, "\n")+"\nargs = @.parse_args()",
		"if __name__ == '__main__':"+indented+"print(@.parse_args(sys.argv[1:]))",
		"def main(argv=None):"+indented+"return @.parse_args(argv)\nraise SystemExit(main())",
		"def build():"+indented+"return @\ndef main(argv):\n    build().parse_args(argv)\nsys.exit(main(sys.argv[1:]))",
		"def main(argv=None):"+indented+"@.parse_args(list(sys.argv[1:] if argv is None else argv))\n"+
			"try:\n    main()\nexcept KeyboardInterrupt:\n    pass")
	imports := pick(g,
		[2]string{"import argparse", "argparse."},
		[2]string{"import argparse as ap", "ap."},
		[2]string{"from argparse import ArgumentParser, BooleanOptionalAction, ONE_OR_MORE", ""})
	const shared = `import sys
FORMATS = ["json"]
FORMATS.append("csv")
WRITERS = {"json": print, "csv": print}
def forward(parser, *names, **more):
    parser.add_argument(*names, **more)`
	script := strings.Join(slices.Concat([]string{imports[0], shared}, g.top, []string{main}), "\n")
	return strings.NewReplacer("$.", imports[1], "@", parser, "\n", pick(g, "\n", "\r\n")).Replace(script)
}

// line returns words that the parser probably accepts.
func (g *generator) line(p *plan) []string {
	var pieces [][]string
	for _, a := range p.args {
		if !a.isOption() {
			pieces = append(pieces, g.values(a))
		}
	}
	for _, a := range p.args {
		if a.isOption() && (a.required || g.oneIn(3)) {
			pieces = slices.Insert(pieces, g.IntN(len(pieces)+1), g.optionWords(a))
		}
	}
	if p.subs != nil && (p.needsSub || !g.oneIn(4)) {
		sub := pick(g, p.subs...)
		pieces = append(pieces, []string{pick(g, sub.names...)}, g.line(sub))
	}
	return append([]string{}, slices.Concat(pieces...)...)
}

func (g *generator) values(a plannedArgument) (words []string) {
	for range pick(g, a.counts...) {
		words = append(words, pick(g, a.values...))
	}
	return words
}

func (g *generator) optionWords(a plannedArgument) []string {
	name, values := []rune(pick(g, a.names...)), g.values(a)
	if len(name) > 4 && g.oneIn(5) {
		name = name[:3+g.IntN(len(name)-3)]
	}
	switch {
	case len(values) == 1 && g.oneIn(4):
		return []string{string(name) + "=" + values[0]}
	case len(values) == 1 && len(name) == 2 && g.oneIn(3):
		return []string{string(name) + values[0]}
	}
	return append([]string{string(name)}, values...)
}

// damage makes a change that is probably a mistake.
func (g *generator) damage(words []string) []string {
	const odd = "-- -- --bogus --bogus=1 -z -qv -vq -qfx -q=v -vo=json -qh -h -5 -1e3 -1x xml a json --no-force --out=-- --f -na -nam=a"
	extra := pick(g, strings.Fields(pick(g, odd, odd, longNames, shortNames, subNames))...)
	at := g.IntN(len(words) + 1)
	switch {
	case at == len(words) || g.oneIn(2):
		return slices.Insert(words, at, extra)
	case g.oneIn(3):
		return slices.Replace(words, at, at+1, extra)
	case g.oneIn(4):
		word := words[at]
		words = slices.Delete(words, at, at+1)
		return slices.Insert(words, g.IntN(len(words)+1), word)
	}
	return slices.Delete(words, at, at+1)
}
