package effects

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// machine goes through a script in the order in which it runs. It takes every branch, and each loop once.
type machine struct {
	frame
	script    Script
	isGarbled bool // the script has bytes that are not UTF-8
	main      *unit
	functions []*function
	methods   map[string][]*function
	changes   []change          // the assignments in the open branches
	branches  int               // how many are open
	saved     map[string]Origin // the files that were given decoded or downloaded text
	sourced   map[string]bool

	facts          map[Fact]position // the keys have no line
	gap            Gap
	shellFunctions []string
	steps, depth   int
}

// frame is the state that a call replaces.
type frame struct {
	unit     *unit
	scope    *scope
	line     int
	returned value
	// inProgram means that the arguments of a program are being read, of which only some are paths.
	inProgram bool
}

// unit is a text of code: the script, code in one of its strings, or a file that it sources.
type unit struct {
	language    Language
	src         string
	lines       *text.Mapper
	first, last int    // the lines of the script that it has
	foreign     bool   // it is in another file
	name        string // of that file
}

func newMachine(script Script) *machine {
	return &machine{
		script: script, isGarbled: !utf8.ValidString(script.Source), frame: frame{line: 1},
		methods: map[string][]*function{}, saved: map[string]Origin{}, sourced: map[string]bool{}, facts: map[Fact]position{},
	}
}

// at moves to an offset of the current unit.
func (m *machine) at(offset int) {
	if u := m.unit; !u.foreign {
		m.line = min(u.first+u.lines.Position(offset).Line, u.last)
	}
}

// miss records that a part of the script is not understood.
func (m *machine) miss(cause message.Message) {
	if m.gap.Cause.IsZero() {
		m.gap = Gap{cause, m.line}
	}
}

// invalid records that the current unit does not parse at an offset.
func (m *machine) invalid(offset int) {
	m.at(offset)
	switch {
	case m.unit == m.main:
		m.miss(message.New("it does not parse"))
	case !m.unit.foreign:
		m.miss(message.New("code that it gives to an interpreter does not parse"))
	}
}

var tooMuchWork = message.New("it takes too much work to follow")

// spend counts work, and reports whether reading may go on.
func (m *machine) spend(steps int) bool {
	m.steps += steps
	if m.steps > maxSteps {
		m.miss(tooMuchWork)
	}
	return m.steps <= maxSteps
}

// enter reports whether reading may go one level deeper. If so, the caller must call leave.
func (m *machine) enter() bool {
	if m.depth >= maxDepth {
		m.miss(message.New("it is nested too deeply"))
		return false
	}
	if !m.spend(1) {
		return false
	}
	m.depth++
	return true
}

func (m *machine) leave() { m.depth-- }

type scope struct {
	outer     *scope
	variables map[string]value
	shared    map[string]bool // the names that Python declares global or nonlocal here
	isBlock   bool
}

func newScope(outer *scope) *scope { return &scope{outer: outer, variables: map[string]value{}} }

// owner returns the scope that has a variable, or else the outermost one.
func (s *scope) owner(name string) *scope {
	for ; s.outer != nil; s = s.outer {
		if _, ok := s.variables[name]; ok {
			break
		}
	}
	return s
}

func (m *machine) lookup(name string) (v value, ok bool) {
	v, ok = m.scope.owner(name).variables[name]
	return v, ok
}

type variable struct {
	scope *scope
	name  string
}

// change is a variable with one of its values.
type change struct {
	variable
	value value
	isSet bool
}

func (m *machine) declare(s *scope, name string, v value) {
	if m.branches > 0 {
		old, isSet := s.variables[name]
		m.changes = append(m.changes, change{variable{s, name}, old, isSet})
	}
	if s.outer == nil {
		v.line = 0 // it outlives the call
	}
	s.variables[name] = v
}

func (m *machine) assign(name string, v value) { m.declare(m.scope.owner(name), name, v) }

// isolated reads code and takes back its assignments. It returns the last value of each variable that changed.
func (m *machine) isolated(read func()) (results []change) {
	start := len(m.changes)
	m.branches++
	read()
	m.branches--
	changes := m.changes[start:]
	m.changes = m.changes[:start]
	if len(changes) == 0 {
		return nil
	}
	m.spend(len(changes))
	seen := map[variable]bool{}
	for _, c := range changes {
		if seen[c.variable] {
			continue
		}
		seen[c.variable] = true
		results = append(results, change{c.variable, c.scope.variables[c.name], true})
		if c.isSet {
			c.scope.variables[c.name] = c.value
		} else {
			delete(c.scope.variables, c.name)
		}
	}
	return results
}

// either reads branches of which one runs. Afterwards a variable may have its value from any of them.
func (m *machine) either(branches ...func()) {
	var changed []variable
	values := map[variable][]value{}
	for _, branch := range branches {
		for _, result := range m.isolated(branch) {
			if values[result.variable] == nil {
				changed = append(changed, result.variable)
			}
			values[result.variable] = append(values[result.variable], result.value)
		}
	}
	for _, v := range changed {
		all := values[v]
		if old, isSet := v.scope.variables[v.name]; isSet && len(all) < len(branches) {
			all = append([]value{old}, all...)
		}
		m.declare(v.scope, v.name, m.union(all...))
	}
}

// maybe reads code that need not run.
func (m *machine) maybe(read func()) { m.either(read, func() {}) }

// function is one of the script's own functions.
type function struct {
	unit    *unit
	scope   *scope
	body    func(args arguments) // it binds the parameters, and sets machine.returned
	results map[string]value     // by the arguments
	running bool
	escaped bool // it may be called from a place that is not followed
}

type arguments struct {
	positional []value
	keywords   value // an object, or unknown
}

// at returns a positional argument.
func (a arguments) at(index int) value {
	if index >= len(a.positional) {
		return value{}
	}
	return a.positional[index]
}

// find returns an argument by its position or its name.
func (m *machine) find(args arguments, index int, names ...string) (v value, ok bool) {
	if index < len(args.positional) {
		return args.positional[index], true
	}
	for _, name := range names {
		if v, ok := m.member(args.keywords, name); ok {
			return v, true
		}
	}
	return value{}, false
}

func (m *machine) define(body func(args arguments)) value {
	f := &function{unit: m.unit, scope: m.scope, body: body}
	m.functions = append(m.functions, f)
	return value{functions: []*function{f}}
}

// invoke reads the functions that a value may be, once for each list of arguments.
func (m *machine) invoke(callee value, args arguments) value {
	result := nothing
	for _, f := range callee.functions {
		result = m.union(result, m.invokeOne(f, args))
	}
	return result
}

func (m *machine) invokeOne(f *function, args arguments) value {
	if m.steps > maxSteps/2 { // the other half is enough to read each function once more
		m.miss(tooMuchWork)
		args = unknownArguments()
	}
	var key strings.Builder
	m.describe(&key, listOf(listOf(args.positional...), args.keywords), 4)
	if result, known := f.results[key.String()]; known {
		return result
	}
	if f.running || !m.enter() {
		return value{}
	}
	defer m.leave()
	outer := m.frame
	passed := arguments{keywords: m.passed(args.keywords)}
	for _, arg := range args.positional {
		passed.positional = append(passed.positional, m.passed(arg))
	}
	m.frame = frame{unit: f.unit, scope: newScope(f.scope), line: m.line, returned: nothing}
	f.running = true
	f.body(passed)
	f.running = false
	result := m.returned
	result.line = 0
	m.frame = outer
	if f.results == nil {
		f.results = map[string]value{}
	}
	f.results[key.String()] = result
	return result
}

// passed gives an argument the line of its call, which shows it better than the line that uses the parameter.
func (m *machine) passed(arg value) value {
	isKnown := len(arg.lists)+len(arg.objects) > 0 || len(arg.texts) > 0 && arg.only() != unknown || len(arg.texts) > 1
	if isKnown && !m.unit.foreign {
		arg.line = cmp.Or(arg.line, m.line)
	}
	return arg
}

// describe writes a key that tells values apart, down to some depth.
func (m *machine) describe(key *strings.Builder, v value, depth int) {
	if depth == 0 || !m.spend(1) {
		return
	}
	key.WriteByte(byte(v.origin))
	key.WriteString(v.name)
	for _, s := range v.texts {
		m.spend(len(s) / 64)
		key.WriteString(s)
		key.WriteByte('|')
	}
	for _, list := range v.lists {
		for _, item := range list {
			m.describe(key, item, depth-1)
		}
	}
	for _, o := range v.objects {
		for _, name := range o.keys {
			if member := o.members[name]; len(member.functions) == 0 {
				key.WriteString(name)
				m.describe(key, member, depth-1)
			}
		}
	}
	key.WriteByte(';')
}

// callRemaining reads, with unknown arguments, the functions from an index on that other code may call.
func (m *machine) callRemaining(from int) {
	for i := from; i < len(m.functions); i++ {
		f := m.functions[i]
		if (f.results == nil || f.escaped) && !f.unit.foreign {
			m.unit = f.unit
			m.maybe(func() { m.invokeOne(f, unknownArguments()) })
		}
	}
	m.functions = m.functions[:from]
}

// unknownArguments has a keyword that may be any, so that a parameter need not have its default.
func unknownArguments() arguments {
	return arguments{keywords: value{objects: []*object{{keys: []string{unknown}, members: map[string]value{unknown: {}}}}}}
}

// parameter returns the value of a parameter, which may have a default.
func (m *machine) parameter(args arguments, index int, name string, fallback value) value {
	if v, ok := m.find(args, index, name); ok {
		return v
	}
	for _, o := range args.keywords.objects {
		if _, isOpen := o.members[unknown]; isOpen {
			return m.union(value{}, fallback)
		}
	}
	return fallback
}
