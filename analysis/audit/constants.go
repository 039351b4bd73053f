package audit

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/shell"
)

// ownVariables returns the variables that shell code seems to inherit, but sets before it reads them.
func ownVariables(code string, parsed shell.Script) map[string]bool {
	if parsed.Partial {
		return setBeforeUse(code)
	}
	if !slices.ContainsFunc(parsed.Inherited, func(v shell.Variable) bool { return slices.Contains(parsed.Assigned, v.Name) }) {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(code), "")
	if err != nil {
		return nil
	}
	f := flow{own: map[string]bool{}, waiting: map[string]*syntax.Stmt{}}
	f.walk(file)
	for _, name := range f.declared {
		f.call(name) // a trap or another file may call it
	}
	return f.own
}

// flow goes through a script in the order in which it runs: a function's body counts where it is first called.
type flow struct {
	own      map[string]bool // for each variable that was seen, whether it was set before it was read
	waiting  map[string]*syntax.Stmt
	declared []string
}

func (f *flow) meet(name string, set bool) {
	if _, met := f.own[name]; !met {
		f.own[name] = set
	}
}

func (f *flow) call(name string) {
	if body := f.waiting[name]; body != nil {
		delete(f.waiting, name)
		f.walk(body)
	}
}

func (f *flow) walk(root syntax.Node) {
	var above []syntax.Node
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			f.leave(above)
			above = above[:len(above)-1]
			return true
		case *syntax.FuncDecl:
			if n.Name != nil {
				f.call(n.Name.Value) // the one that it replaces
				f.waiting[n.Name.Value] = n.Body
				f.declared = append(f.declared, n.Name.Value)
				return false
			}
		case *syntax.ParamExp:
			if n.Param != nil {
				f.meet(n.Param.Value, false)
			}
		}
		above = append(above, node)
		return true
	})
}

// leave is called at the end of a node. It takes the ancestors of that node, and then the node itself.
func (f *flow) leave(nodes []syntax.Node) {
	switch n := nodes[len(nodes)-1].(type) {
	case *syntax.Assign:
		call, inCall := nodes[len(nodes)-2].(*syntax.CallExpr)
		forOneCall := inCall && len(call.Args) > 0
		if n.Name != nil && !n.Naked && !forOneCall {
			f.meet(n.Name.Value, true)
		}
	case *syntax.WordIter:
		f.meet(n.Name.Value, true)
	case *syntax.CallExpr:
		for _, word := range n.Args { // a function may be the argument of another
			f.call(word.Lit())
		}
	}
}

var (
	assignment = memo.Regexp(`(?:^|[;(&|{)]|\b(?:then|else|do))\s*(?:(?:export|local|readonly|declare)(?: -\w+)* )?([A-Za-z_]\w*)\+?=|` +
		`\bfor ([A-Za-z_]\w*) in\b|\bread(?: -\w+)*((?: [A-Za-z_]\w*)+)`)
	use = memo.Regexp(`\$\{?#?([A-Za-z_]\w*)`)
)

// setBeforeUse is ownVariables for code that cannot be parsed. It reads line by line.
func setBeforeUse(code string) map[string]bool {
	f := flow{own: map[string]bool{}}
	for line := range strings.Lines(code) {
		if commentLine().MatchString(line) {
			continue
		}
		for _, m := range use().FindAllStringSubmatch(line, -1) {
			f.meet(m[1], false)
		}
		for _, m := range assignment().FindAllStringSubmatch(line, -1) {
			for name := range strings.FieldsSeq(m[1] + m[2] + m[3]) {
				f.meet(name, true)
			}
		}
	}
	return f.own
}

// constants returns the variables that shell code, or a file that it sources, sets before it reads them.
func (s *source) constants(code string, parsed shell.Script) map[string]bool {
	own := map[string]bool{}
	maps.Copy(own, ownVariables(code, parsed))
	for _, call := range parsed.Calls {
		word, ok := sourcedBy(call)
		if !ok {
			continue
		}
		path, ok := s.locate(word.Text)
		if !ok || !within(s.reach, s.view.Real(path)) {
			continue
		}
		sourced := s.view.Read(path).Text
		if s.searches(len(sourced) / 8) {
			given := setBeforeUse(sourced)
			for _, v := range parsed.Inherited {
				own[v.Name] = own[v.Name] || given[v.Name] && v.Span.Start > call.Span.End
			}
		}
	}
	return own
}
