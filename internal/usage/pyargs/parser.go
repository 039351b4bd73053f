package pyargs

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/usage"
)

const (
	argumentParser = "argparse.ArgumentParser"
	maxNesting     = 8 // of subcommands
)

// parser is an ArgumentParser, or the parser of a subcommand.
type parser struct {
	names         []string
	help          string
	span          text.Span
	branch        *branch // where it was made
	actions       []*action
	groups        []*group // those whose arguments exclude each other
	subcommands   *subcommands
	defaults      []value // the names given to set_defaults
	allDefaults   bool
	abbreviations bool
	open          bool
	escaped       bool
	foreign       bool // code that is not followed made it, so it may be something else
}

// part is an object through which a parser can be changed.
type part interface{ owner() *parser }

// origin is the parser that a part belongs to, and where the part was made.
type origin struct {
	parser *parser
	branch *branch
}

func (o origin) owner() *parser { return o.parser }

// isCertain reports whether the part exists whenever a parser does that is being used now.
func (o origin) isCertain(in *parser) bool { return !o.branch.ended || o.branch == in.branch }

// group is an argument group, or a mutually exclusive one.
type group struct {
	origin
	exclusive bool
	required  bool
}

// subcommands is the result of add_subparsers.
type subcommands struct {
	origin
	parsers  []*parser
	byName   *list // its attribute "choices"
	names    int   // how many add_parser has put there
	exposed  bool  // the script has used that attribute
	required bool
}

func (r *reader) newParser(args arguments) *parser {
	r.definitions++
	p := &parser{help: shown(args.keyword("description", nil)), span: args.span, branch: r.branch}
	p.abbreviations = args.keyword("allow_abbrev", true) != false
	p.allDefaults = args.keyword("argument_default", none{}) != none{}
	addHelp := args.keyword("add_help", true)
	usual := args.keyword("prefix_chars", "-") == "-" && args.keyword("fromfile_prefix_chars", none{}) == none{}
	p.open = args.unknown || !usual || !is[bool](addHelp) || args.keyword("exit_on_error", true) != true
	if addHelp != false {
		help := usage.Argument{Names: []string{"-h", "--help"}, Ends: true, Help: "show this help message and exit", Span: args.span}
		p.actions = []*action{{origin: origin{p, r.branch}, argument: help, builtIn: true}}
	}
	parents, ok := args.keyword("parents", &list{}).(*list)
	if !ok {
		p.open = true
		return p
	}
	p.open = p.open || parents.partial
	for _, item := range parents.items {
		r.inherit(p, item)
	}
	return p
}

// newUnknownParser returns what a subclass or a function of another file makes.
func (r *reader) newUnknownParser(args arguments) *parser {
	p := r.newParser(arguments{span: args.span})
	p.open, p.foreign = true, true
	r.parsers = append(r.parsers, p)
	return p
}

func (r *reader) inherit(p *parser, v value) {
	parent, ok := v.(*parser)
	if !ok || !r.step(len(parent.actions)+len(parent.groups)+len(parent.defaults)) {
		p.open = true
		return
	}
	r.definitions += len(parent.actions) / 8
	p.open = p.open || parent.open || parent.subcommands != nil
	p.actions = append(p.actions, parent.actions...)
	p.groups = append(p.groups, parent.groups...)
	p.defaults = append(p.defaults, parent.defaults...)
	p.allDefaults = p.allDefaults || parent.allDefaults
}

func (p *parser) isEmpty() bool {
	return p.subcommands == nil && !slices.ContainsFunc(p.actions, func(a *action) bool { return !a.builtIn })
}

func (r *reader) parserMethod(p *parser, name string, args arguments) value {
	switch name {
	case "print_help", "print_usage", "format_help", "format_usage", "get_default":
	case "error", "exit":
		r.stopped = !p.foreign
	case "add_subparsers":
		p.open = p.open || p.subcommands != nil || args.unknown || len(args.positional) > 0
		p.open = p.open || args.keyword("action", none{}) != none{}
		p.open = p.open || args.keyword("parser_class", imported(argumentParser)) != imported(argumentParser)
		p.subcommands = &subcommands{origin: origin{p, r.branch}, byName: r.newDict()}
		p.subcommands.required = args.keyword("required", false) == true
		return p.subcommands
	default:
		if !isParsing(name) {
			return r.groupMethod(&group{origin: origin{p, r.branch}}, name, args)
		}
		r.parse(p, name, args)
	}
	return nil
}

// groupMethod follows the methods that a parser shares with its groups.
func (r *reader) groupMethod(g *group, name string, args arguments) value {
	p := g.parser
	switch name {
	case "add_argument":
		return r.addArgument(g, args)
	case "set_defaults":
		p.defaults = append(p.defaults, args.keywords.items...)
		p.allDefaults = p.allDefaults || args.unknown
	case "add_argument_group":
		p.open = p.open || g.exclusive || args.unknown || args.keyword("prefix_chars", "-") != "-"
		p.allDefaults = p.allDefaults || args.keyword("argument_default", none{}) != none{}
		return &group{origin: origin{p, r.branch}}
	case "add_mutually_exclusive_group":
		r.definitions++
		p.open = p.open || g.exclusive
		inner := &group{origin: origin{p, r.branch}, exclusive: true, required: args.keyword("required", false) == true}
		p.groups = append(p.groups, inner)
		return inner
	default:
		r.escape(p)
		r.escape(args.all()...)
	}
	return nil
}

func (r *reader) addParser(s *subcommands, args arguments) value {
	sub := r.newParser(args)
	sub.help = cmp.Or(shown(args.keyword("help", nil)), sub.help)
	name, hasName := args.get(0, "name", nil).(string)
	aliases, hasAliases := args.keyword("aliases", &list{}).(*list)
	hasAliases = hasAliases && aliases.isConstant()
	s.parser.open = s.parser.open || !hasName || !hasAliases || args.unknown
	if !hasName {
		return sub
	}
	sub.names = []string{name}
	if hasAliases && r.step(len(aliases.items)) {
		for _, alias := range aliases.items {
			sub.names = append(sub.names, shown(alias))
		}
	}
	for _, name := range sub.names {
		r.put(s.byName, name, sub)
		s.names++
	}
	s.parsers = append(s.parsers, sub)
	return sub
}

// setSetting follows an assignment to an attribute of a parser or its part, and reports whether it did.
func (r *reader) setSetting(owner value, name string, v value) bool {
	switch owner := owner.(type) {
	case *subcommands:
		if name == "required" {
			owner.required = v == true && r.branch == owner.branch
		}
		return name == "required" || name == "dest" || isDescription(name)
	case *parser, part:
		return isDescription(name)
	}
	return false
}

// isDescription reports whether an attribute has no effect on which lines a parser accepts.
func isDescription(attribute string) bool {
	switch attribute {
	case "prog", "usage", "description", "epilog", "formatter_class", "help", "metavar", "title", "completer":
		return true
	}
	return false
}

// command describes the parser as it is now.
func (p *parser) command(nesting int) *usage.Command {
	c := &usage.Command{Names: p.names, Help: strings.TrimSpace(p.help), Span: p.span, Abbreviations: p.abbreviations, Open: p.open}
	members := map[*group][]*usage.Argument{}
	names := map[string]bool{}
	for _, a := range p.actions {
		argument := a.describe(p)
		members[a.group] = append(members[a.group], argument)
		c.Open = c.Open || a.unknown
		if !a.isOption() {
			c.Open = c.Open || !a.isCertain(p)
			c.Positionals = append(c.Positionals, argument)
			continue
		}
		if repeats(names, argument.Names) {
			c.Open = true
			continue
		}
		c.Options = append(c.Options, argument)
	}
	for _, g := range p.groups {
		if members[g] != nil {
			c.Groups = append(c.Groups, &usage.Group{Arguments: members[g], Required: g.required && g.isCertain(p)})
		}
	}
	if p.subcommands != nil {
		p.subcommands.addTo(c, nesting)
	}
	return c
}

func (s *subcommands) addTo(c *usage.Command, nesting int) {
	c.NeedsSubcommand = s.required
	c.Open = c.Open || len(s.parsers) == 0 || !s.isCertain(s.parser) || nesting == maxNesting
	c.Open = c.Open || s.exposed && (s.byName.partial || len(s.byName.items) != s.names)
	if nesting == maxNesting {
		return
	}
	names := map[string]bool{}
	for _, sub := range s.parsers {
		if repeats(names, sub.names) {
			c.Open = true
			continue
		}
		c.Subcommands = append(c.Subcommands, sub.command(nesting+1))
	}
}

// repeats adds names to a set, and reports whether it had one of them.
func repeats(seen map[string]bool, names []string) (found bool) {
	for _, name := range names {
		found = found || seen[name]
		seen[name] = true
	}
	return found
}
