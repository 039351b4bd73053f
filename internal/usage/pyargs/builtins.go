package pyargs

import (
	"cmp"
	"slices"
	"strings"
)

// builtin follows a call of one of Python's own functions, and reports whether it did.
func (r *reader) builtin(name string, args arguments) (result value, known bool) {
	first := args.get(0, "", nil)
	plain := len(args.positional) == 1 && len(args.keywords.items) == 0 && !args.unknown
	words, isArgv := first.(argv)
	switch name {
	case "sys.exit", "exit", "quit", "os._exit":
		r.inspect(first)
		r.stopped = true
		return nil, true
	case "exec", "eval", "globals", "locals":
		r.open = true
	case "len":
		if isArgv {
			return argc(words), true
		}
		return nil, true
	case "print", "str", "repr", "isinstance", "min", "max", "any", "all":
		r.inspect(args.all()...)
		return nil, true
	case "textwrap.dedent", "inspect.cleandoc", "gettext.gettext":
		return rough(shown(first)), true
	case "list", "tuple", "set", "frozenset", "sorted":
		if isArgv && (name == "list" || name == "tuple") {
			return words, true
		}
		return r.copyOf(name, first, plain), true
	case "dict":
		dict := r.newDict()
		if len(args.positional) > 0 {
			r.update(dict, first)
		}
		r.update(dict, &args.keywords)
		return dict, true
	case "range":
		return r.numbers(args), true
	}
	return nil, false
}

// copyOf returns what a function such as list or sorted makes of a value.
func (r *reader) copyOf(function string, v value, plain bool) *list {
	items := r.newList(nil)
	r.extend(items, v)
	items.frozen = function == "tuple" || function == "frozenset"
	if function != "sorted" {
		return items
	}
	key := func(item value) value { // the items of a dict sort by their keys
		if pair, ok := item.(*list); ok && len(pair.items) > 0 {
			return pair.items[0]
		}
		return item
	}
	sortable := plain && !slices.ContainsFunc(items.items, func(item value) bool { return !is[string](key(item)) })
	items.partial = items.partial || !sortable
	slices.SortStableFunc(items.items, func(a, b value) int { return cmp.Compare(shown(key(a)), shown(key(b))) })
	return items
}

// numbers returns a range without a step.
func (r *reader) numbers(args arguments) value {
	r.inspect(args.all()...)
	bounds := args.positional
	if len(bounds) == 1 {
		bounds = []value{0, bounds[0]}
	}
	if len(bounds) != 2 || args.unknown {
		return nil
	}
	from, hasFrom := bounds[0].(int)
	to, hasTo := bounds[1].(int)
	if !hasFrom || !hasTo || to-from > maxItems/8 {
		return nil
	}
	var items []value
	for number := from; number < to; number++ {
		items = append(items, number)
	}
	return r.newList(items)
}

func (r *reader) textMethod(receiver value, name string, args arguments) value {
	r.inspect(args.all()...)
	text := shown(receiver)
	r.step(len(text) / 64)
	like := func(result string) value {
		if is[rough](receiver) {
			return rough(result)
		}
		return result
	}
	first, hasFirst := args.get(0, "", nil).(string)
	second, hasSecond := args.get(1, "", nil).(string)
	items, hasItems := args.get(0, "", nil).(*list)
	count := len(args.all())
	switch {
	case args.unknown:
	case name == "join" && hasItems && !items.partial && is[string](receiver):
		return r.concat(items.items, text)
	case name == "format":
		return rough(text)
	case name == "strip" && count == 0:
		return like(strings.TrimSpace(text))
	case name == "lower":
		return like(strings.ToLower(text))
	case name == "upper":
		return like(strings.ToUpper(text))
	case name == "replace" && count == 2 && hasFirst && hasSecond && len(second) <= len(first):
		return like(strings.ReplaceAll(text, first, second))
	case !is[string](receiver):
	case name == "splitlines" && count == 0 && text != "":
		return r.texts(strings.Split(strings.TrimSuffix(text, "\n"), "\n"))
	case name == "split" && count == 0:
		return r.texts(strings.Fields(text))
	case name == "split" && count == 1 && hasFirst:
		return r.texts(strings.Split(text, first))
	}
	return nil
}

func (r *reader) texts(texts []string) *list {
	items := make([]value, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return r.newList(items)
}
