package clickargs

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/python"
)

// maxChoices is the length of the longest list of strings that is read.
const maxChoices = 1000

// arguments are those of a call, or the items of a dict. Reading one removes it, so what is left is not understood.
type arguments struct {
	r        *reader
	byName   map[string]python.Node // without those that are None, except for a default
	others   []python.Node          // the positional ones that have no name
	readable bool
}

// arguments gives names to the first positional arguments of a call.
func (r *reader) arguments(call *python.Call, names ...string) *arguments {
	args := &arguments{r: r, byName: map[string]python.Node{}, readable: !call.Unpacks()}
	named := min(len(names), len(call.Args))
	for i, arg := range call.Args[:named] {
		args.set(names[i], arg)
	}
	args.others = call.Args[named:]
	for _, keyword := range call.Keywords {
		args.set(keyword.Name, keyword.Value)
	}
	return args
}

func (r *reader) dictionary(node python.Node) *arguments {
	if call := r.callOf(node, "dict"); call != nil {
		return r.arguments(call)
	}
	args := r.arguments(&python.Call{})
	dict, ok := r.value(node).(*python.Dict)
	args.require(ok)
	if ok {
		for _, item := range dict.Items {
			key, _ := python.Text(item.Key)
			args.byName[key] = item.Value
		}
	}
	return args
}

func (a *arguments) set(name string, value python.Node) {
	if !isNone(value) || name == "default" {
		a.byName[name] = value
	}
}

// known reports whether all arguments have been read and understood.
func (a *arguments) known() bool { return a.readable && len(a.byName) == 0 && len(a.others) == 0 }

func (a *arguments) require(condition bool) { a.readable = a.readable && condition }

func (a *arguments) has(name string) bool { return a.byName[name] != nil }

// hasFallback reports whether a parameter may get a value that is not on the command line.
func (a *arguments) hasFallback() bool {
	return slices.ContainsFunc([]string{"default", "default_factory", "envvar", "prompt"}, a.has)
}

func (a *arguments) take(name string) python.Node {
	node := a.byName[name]
	delete(a.byName, name)
	return node
}

func (a *arguments) ignore(names ...string) {
	for _, name := range names {
		delete(a.byName, name)
	}
}

func (a *arguments) constant(name string) string {
	if constant, ok := a.r.value(a.byName[name]).(*python.Constant); ok {
		return constant.Text
	}
	return ""
}

// surely reports whether an argument is True. It leaves the argument there.
func (a *arguments) surely(name string) bool { return a.constant(name) == "True" }

// maybe reads an argument, and reports whether it may be true.
func (a *arguments) maybe(name string) bool {
	isFalse := a.constant(name) == "False"
	return a.take(name) != nil && !isFalse
}

// flag reads an argument that has to be True or False.
func (a *arguments) flag(name string, fallback bool) bool {
	value := a.constant(name)
	if a.take(name) == nil {
		return fallback
	}
	a.require(value == "True" || value == "False")
	return value == "True"
}

func (a *arguments) integer(name string, fallback int) int {
	node := a.r.value(a.take(name))
	if node == nil {
		return fallback
	}
	n, err := strconv.ParseInt(node.Span().In(a.r.Source), 10, 8)
	a.require(err == nil && n != 0)
	return int(n)
}

// peekText returns an argument if it is a known string. It leaves the argument there.
func (a *arguments) peekText(name string) string {
	value, _ := python.Text(a.r.value(a.byName[name]))
	return value
}

// name reads the name of a command, which has to be a known string.
func (a *arguments) name() string {
	value := a.peekText("name")
	node := a.take("name")
	a.require(node == nil || value != "")
	return value
}

// help reads a text for people, which need not be known.
func (a *arguments) help(name string) string {
	value := a.peekText(name)
	a.ignore(name)
	return cleanHelp(value)
}

// cleanHelp returns the first paragraph of a text, on one line. In click, a form feed ends the help, and a backspace
// marks a paragraph that is not wrapped.
func cleanHelp(help string) string {
	help, _, _ = strings.Cut(help, "\f")
	var words []string
	for line := range strings.Lines(strings.ReplaceAll(help, "\b", "")) {
		if strings.TrimSpace(line) == "" && len(words) > 0 {
			break
		}
		words = append(words, strings.Fields(line)...)
	}
	return strings.Clone(strings.Join(words, " "))
}

// texts reads an argument that has to be a collection of known strings.
func (a *arguments) texts(name string) []string {
	node := a.take(name)
	values := a.r.allTexts(a.r.elements(node))
	a.require(node == nil || values != nil)
	return values
}

// remainingTexts reads the positional arguments that have no name. They have to be known strings.
func (a *arguments) remainingTexts() []string {
	values := a.r.allTexts(a.others)
	a.require(len(values) == len(a.others))
	a.others = nil
	return values
}

// allTexts returns nil unless all the nodes are known strings.
func (r *reader) allTexts(nodes []python.Node) (values []string) {
	if len(nodes) > maxChoices {
		return nil
	}
	for _, node := range nodes {
		value, ok := python.Text(r.value(node))
		if !ok {
			return nil
		}
		values = append(values, strings.Clone(value))
	}
	return values
}

// elements returns the items of a collection or the keys of a dict, also through list(), sorted() and keys().
func (r *reader) elements(node python.Node) []python.Node {
	node = r.value(node)
	if call := r.callOf(node, "list", "tuple", "sorted"); call != nil && len(call.Args) == 1 {
		node = r.value(call.Args[0])
	}
	if method, ok := asCall(node).Func.(*python.Attribute); ok && method.Name == "keys" {
		node = r.value(method.Value)
	}
	items, _ := python.Items(node)
	if dict, ok := node.(*python.Dict); ok && len(dict.Items) <= maxChoices {
		for _, item := range dict.Items {
			items = append(items, item.Key)
		}
	}
	return items
}

// callOf returns the value of a node if it is a call of one of the functions, and otherwise nil.
func (r *reader) callOf(node python.Node, functions ...string) *python.Call {
	call, ok := r.value(node).(*python.Call)
	if !ok || !slices.Contains(functions, r.Resolve(call.Func)) {
		return nil
	}
	return call
}

func isNone(node python.Node) bool {
	constant, ok := node.(*python.Constant)
	return ok && constant.Text == "None"
}

func isStarred(node python.Node) bool {
	_, ok := node.(*python.Starred)
	return ok
}
