package effects

import (
	"path"
	"strconv"
	"strings"

	"skillsp/internal/memo"
)

// attribute returns what follows a dot.
func (m *machine) attribute(owner value, name string) value {
	if member, ok := m.member(owner, name); ok {
		return member
	}
	if owner.name != "" {
		return m.libraryMember(owner.name, name)
	}
	switch name {
	case "parent":
		return m.parent(owner)
	case "parents":
		var all []value
		for range 8 {
			owner = m.parent(owner)
			all = append(all, owner)
		}
		return listOf(all...)
	case "pathname", "href":
		return owner
	}
	return opaque(owner)
}

func (m *machine) libraryMember(owner, name string) value {
	const maxName = 200
	switch full := owner + "." + name; {
	case owner == "process.env" || owner == "Bun.env":
		return environment(name)
	case owner == "globalThis" || owner == "global" || owner == "window" || owner == "__builtins__":
		return value{name: name}
	case name == "default" || full == "fs.promises":
		return value{name: owner}
	case full == "sys.executable":
		return textOf("python")
	case full == "process.execPath":
		return textOf("node")
	case full == "os.sep" || full == "os.path.sep" || full == "path.sep":
		return textOf("/")
	case full == "os.pardir":
		return textOf("..")
	case full == "import.meta.url" || full == "import.meta.filename" || full == "import.meta.path":
		return m.ownPath()
	case full == "import.meta.dirname" || full == "import.meta.dir":
		return m.parent(m.ownPath())
	case len(full) > maxName:
		return value{}
	default:
		return value{name: full}
	}
}

// subscript returns what an index or a key in brackets selects.
func (m *machine) subscript(owner, key value) value {
	if owner.name == "os.environ" {
		return environment(key.only())
	}
	if index, err := strconv.Atoi(key.only()); err == nil && index >= 0 {
		return m.item(owner, index)
	}
	if len(owner.lists) > 0 {
		return m.element(owner)
	}
	return m.attribute(owner, key.only())
}

// method reads a call of what follows a dot.
func (m *machine) method(receiver value, name string, args arguments) value {
	if member, ok := m.member(receiver, name); ok && name != unknown {
		return m.call(member, args)
	}
	if receiver.name != "" && len(receiver.texts) <= 1 && receiver.only() == unknown {
		return m.call(m.libraryMember(receiver.name, name), args)
	}
	escape(m.methods[name])
	m.spend(len(m.methods[name]))
	if result, ok := m.pathMethod(receiver, name, args); ok {
		return result
	}
	if result, ok := m.valueMethod(receiver, name, args); ok {
		return result
	}
	return m.unknownCall(receiver, name, args)
}

// pathMethod reads a method of Python's pathlib, or of an open file.
func (m *machine) pathMethod(receiver value, name string, args arguments) (result value, ok bool) {
	if m.unit.language != Python {
		return value{}, false
	}
	first := args.at(0)
	switch name {
	case "joinpath":
		return m.joinedPath(append([]value{receiver}, args.positional...), true), true
	case "with_name":
		return m.joinedPath([]value{m.parent(receiver), first}, false), true
	case "with_suffix":
		return m.combined(receiver, first, func(p, suffix string) string { return strings.TrimSuffix(p, path.Ext(p)) + suffix }), true
	case "open":
		return m.open(receiver, args, 0), len(receiver.texts) > 0
	case "read_text", "read_bytes":
		return m.use(Reads, receiver), true
	case "iterdir", "glob", "rglob":
		m.use(Reads, receiver)
		return listOf(m.joinedPath([]value{receiver, first}, false)), true
	case "write_text", "write_bytes", "mkdir", "touch", "chmod", "symlink_to":
		m.save(receiver, first)
	case "write":
		file, _ := m.member(receiver, "name")
		m.remember(file, first)
	case "unlink", "rmdir":
		m.use(Deletes, receiver)
	case "rename", "replace":
		if len(args.positional) != 1 { // a text's replace has two
			return value{}, false
		}
		m.save(first, m.use(Deletes, receiver))
	default:
		return value{}, false
	}
	return value{}, true
}

// valueMethod reads a method of a text, a list or a dict.
func (m *machine) valueMethod(receiver value, name string, args arguments) (result value, ok bool) {
	first := args.at(0)
	switch name {
	case "resolve", "absolute", "expanduser", "as_posix", "strip", "rstrip", "trim", "encode", "decode", "toString", "copy":
		return receiver, len(receiver.texts)+len(receiver.lists) > 0
	case "filter", "find", "sort":
		m.callBack(args, m.element(receiver))
		if name == "find" {
			return m.element(receiver), true
		}
		return receiver, true
	case "concat":
		return m.extended(receiver, first), len(receiver.lists) > 0
	case "format":
		return m.formatted(receiver, args.positional), true
	case "split":
		return m.split(receiver), len(args.positional) == 0 || first.only() == " "
	case "join":
		if m.unit.language == Python {
			return m.joinedList(first, receiver), true
		}
		return m.joinedList(receiver, first), true
	case "get":
		member, _ := m.member(receiver, first.only())
		return m.union(append([]value{member}, args.positional[min(1, len(args.positional)):]...)...), len(receiver.objects) > 0
	case "values":
		member, ok := m.member(receiver, unknown)
		return listOf(member), ok
	case "items":
		member, ok := m.member(receiver, unknown)
		return listOf(listOf(value{}, member)), ok
	}
	return value{}, false
}

func (m *machine) joinedList(list, separator value) value {
	all := nothing
	for _, items := range list.asLists() {
		all = m.union(all, m.joined(items, separator))
	}
	return list.passedOn(all)
}

var placeholder = memo.Regexp(`\{[^{}]*\}|%(?:\(\w+\))?[sdr]`)

// formatted fills the placeholders of a format in their order. A placeholder with a name is unknown.
func (m *machine) formatted(format value, args []value) value {
	src := format.only()
	if !m.spend(len(src) / 8) {
		return value{}
	}
	var parts []value
	end := 0
	for i, span := range placeholder().FindAllStringIndex(src, maxItems) {
		arg := opaque(args...)
		if mark := src[span[0]:span[1]]; i < len(args) && (len(mark) == 2 || mark == "{"+strconv.Itoa(i)+"}") {
			arg = args[i]
		}
		if span[0] > end {
			parts = append(parts, textOf(src[end:span[0]]))
		}
		parts = append(parts, arg)
		end = span[1]
	}
	return m.concat(append(parts, format.with(src[end:]))...)
}

// sum returns the result of the operator +.
func (m *machine) sum(a, b value) value {
	if len(a.lists)+len(b.lists) > 0 {
		return m.extended(a, b)
	}
	return m.concat(a, b)
}

// grow reads a method that adds to the list in a variable, and reports whether it is one.
func (m *machine) grow(variable, method string, args arguments) bool {
	list, _ := m.lookup(variable)
	switch {
	case len(list.lists) == 0:
		return false
	case method == "append" || method == "push":
		list = m.extended(list, listOf(args.positional...))
	case method == "extend":
		list = m.extended(list, args.at(0))
	case method == "unshift":
		list = m.extended(listOf(args.positional...), list)
	case method == "insert" && args.at(0).only() == "0":
		list = m.extended(listOf(args.at(1)), list)
	default:
		return false
	}
	m.assign(variable, list)
	return true
}

func (m *machine) addMethod(class value, name string, method value) {
	m.setMember(class, name, method)
	m.methods[name] = append(m.methods[name], method.functions...)
}
