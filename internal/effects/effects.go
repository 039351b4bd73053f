// Package effects reads what a script does to the machine: the programs that it starts, the paths outside its folder
// that it uses, and the text that it evaluates. It follows literal values through variables and the script's own
// functions. It runs nothing, opens no file, and knows nothing about skills.
package effects

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/text"
)

// Language is a language that can be read.
type Language int

// The languages. JavaScript includes TypeScript.
const (
	Shell Language = iota + 1
	Python
	JavaScript
)

// Script is the input of Read.
type Script struct {
	Language Language
	Source   string
	// Name is the script's path from the root folder, with slashes. Paths inside that folder give no facts.
	Name string
	// Load returns the text of a file that a shell script sources, by its path from the root folder. It may be nil.
	Load func(name string) (src string, ok bool)
}

// Kind says what a Fact is about.
type Kind int

// The kinds of facts.
const (
	Evaluates Kind = iota
	Deletes
	Writes
	Reads
	Passes // a path goes to a program or a function whose use of it is not known
	Starts
)

// Origin says where a text comes from.
type Origin int

// The origins. Of several, the highest counts.
const (
	Computed Origin = iota // in any other way
	Decoded
	Downloaded
)

// Fact is one thing that a script may do.
type Fact struct {
	Kind Kind
	// Name is a path, a program, or the line of code that evaluates. "…" stands for a part that is computed. For a
	// program whose whole name is computed, it is "".
	Name   string
	Origin Origin // of the text that is evaluated
	Line   int    // from 1; for a program that is passed to one of the script's functions, the line of that call
}

// Result is what was understood of a script.
type Result struct {
	Facts     []Fact // each once, at its first line, in the order of the lines
	Gap       Gap
	Functions []string // those that a shell script defines
}

// Gap is the first reason why facts may be missing.
type Gap struct {
	Cause message.Message // a clause; zero if the whole script was read
	Line  int
}

// Limits on one script.
const (
	maxSize  = 1 << 20
	maxDepth = 500       // of nested code and calls together
	maxSteps = 2_000_000 // a step is a node, a token, a value or 64 bytes of text
)

// Read returns the facts of any text.
func Read(script Script) Result {
	if len(script.Source) > maxSize {
		return Result{Gap: Gap{message.New("it is larger than %d MiB", maxSize>>20), 1}}
	}
	if script.Language == Python {
		script.Source = python.Decode(script.Source)
	}
	m := newMachine(script)
	m.read(script.Language, script.Source, &unit{first: 1, last: len(script.Source) + 1}, nil)
	return Result{Facts: m.sortedFacts(), Gap: m.gap, Functions: m.shellFunctions}
}

// read reads a whole script, or code that a script gives to an interpreter with some arguments.
func (m *machine) read(language Language, src string, u *unit, args []value) {
	outer, functions := m.frame, len(m.functions)
	dir, changed := m.folder()
	m.frame = frame{scope: newScope(nil), line: m.line}
	if changed {
		m.scope.variables[folderVariable(language)] = dir
	}
	if len(args) > 0 {
		m.scope.variables[parameters] = listOf(args...)
	}
	m.include(language, src, u)
	m.callRemaining(functions)
	m.frame = outer
}

// include reads code in the current scope.
func (m *machine) include(language Language, src string, u *unit) {
	if !m.spend(len(src) / 8) {
		return
	}
	src = strings.ToValidUTF8(strings.TrimPrefix(src, text.BOM), "\uFFFD")
	src = strings.ReplaceAll(src, "\r\n", "\n")
	u.language, u.src, u.lines = language, src, text.NewMapper(src, text.Bytes)
	if m.main == nil {
		m.main = u
	}
	outer, line := m.unit, m.line
	m.unit = u
	switch language {
	case Shell:
		shellReader{m}.source(src)
	case Python:
		(&pythonReader{machine: m}).source(src)
	case JavaScript:
		jsReader{m}.source(src)
	}
	m.unit, m.line = outer, line
}

// add records a fact that a value causes.
func (m *machine) add(fact Fact, cause value) {
	if m.unit.foreign && cause.line == 0 {
		return // it is a fact of the other file
	}
	line := m.line
	if cause.line > 0 && (fact.Kind == Starts || m.unit.foreign) {
		line = cause.line
	}
	if fact.Kind == Evaluates {
		fact.Name = m.quote(line)
	}
	if strings.Contains(fact.Name, "\uFFFD") && m.isGarbled {
		m.miss(message.New("it is not in UTF-8"))
	}
	first, known := m.facts[fact]
	if !known {
		first.order = len(m.facts)
	}
	if !known || line < first.line {
		m.facts[fact] = position{line, first.order}
	}
}

// quote returns a line of the script. It shares memory with the source.
func (m *machine) quote(line int) string {
	code := m.main.lines.Line(line - 1).In(m.main.src)
	m.spend(len(code) / 64)
	return strings.TrimSpace(code)
}

type position struct{ line, order int }

// sortedFacts leaves out that a path is passed on, if another fact says what happens to it.
func (m *machine) sortedFacts() (facts []Fact) {
	has := func(kind Kind, name string) bool { return m.facts[Fact{Kind: kind, Name: name}].line > 0 }
	for fact := range m.facts {
		isExplained := has(Deletes, fact.Name) || has(Writes, fact.Name) || has(Reads, fact.Name) || has(Starts, fact.Name)
		if fact.Kind != Passes || !isExplained {
			facts = append(facts, fact)
		}
	}
	slices.SortFunc(facts, func(a, b Fact) int {
		return cmp.Or(m.facts[a].line-m.facts[b].line, m.facts[a].order-m.facts[b].order)
	})
	for i, fact := range facts {
		facts[i].Line = m.facts[fact].line
	}
	return facts
}
