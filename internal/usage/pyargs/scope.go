package pyargs

import "skillsp/internal/python"

// scope is the variables of the module or of one call.
type scope struct {
	variables map[string]value
	declared  map[string]*scope // where its global and nonlocal variables are
	outer     *scope
}

// frame is one call of a function, or the module.
type frame struct {
	scope   *scope
	results []value
}

// branch is a stretch of code that may or may not run.
type branch struct {
	ended  bool
	before map[variable]value // what the variables that it sets were, or undefined
}

type variable struct {
	scope *scope
	name  string
}

type undefined struct{}

func newScope(outer *scope) *scope {
	return &scope{variables: map[string]value{}, outer: outer}
}

// get returns a variable's value and the scope that has it, or nil for both.
func (s *scope) get(name string) (value, *scope) {
	for ; s != nil; s = s.outer {
		if home := s.declared[name]; home != nil {
			s = home
		}
		if v, ok := s.variables[name]; ok {
			return v, s
		}
	}
	return nil, nil
}

// declare follows a global or nonlocal statement.
func (s *scope) declare(statement *python.Other) {
	for _, child := range statement.Children {
		name := python.Dotted(child)
		_, home := s.outer.get(name)
		if statement.Kind == "global" {
			for home = s; home.outer != nil; {
				home = home.outer
			}
		}
		if s.declared == nil {
			s.declared = map[string]*scope{}
		}
		s.declared[name] = home
	}
}

func (r *reader) set(name string, v value) {
	home := r.frame.scope
	if declared := home.declared[name]; declared != nil {
		home = declared
	}
	r.store(variable{home, name}, v)
}

func (r *reader) store(at variable, v value) {
	if _, noted := r.branch.before[at]; !noted && r.branch.before != nil {
		old, exists := at.scope.variables[at.name]
		if !exists {
			old = undefined{}
		}
		r.branch.before[at] = old
	}
	at.scope.variables[at.name] = v
}

// forget notes that the variables that some code sets may have any value.
func (r *reader) forget(s *scope, code []python.Node) {
	python.WalkAll(code, func(node python.Node) bool {
		if name, ok := node.(*python.Name); ok && name.Bound {
			if old, home := s.get(name.ID); home != nil {
				r.store(variable{home, name.ID}, merge(old, nil))
			}
		}
		return r.step(1)
	})
}

// maybe follows code that may or may not run. Afterwards, a variable that it sets has either value.
func (r *reader) maybe(follow func() flow) flow {
	if r.stopped {
		return 0
	}
	outer, inner := r.branch, &branch{before: map[variable]value{}}
	r.branch = inner
	result := follow()
	if r.stopped {
		result = 0
	}
	r.branch, r.stopped, inner.ended = outer, false, true
	r.step(len(inner.before))
	for at, old := range inner.before {
		v := at.scope.variables[at.name]
		delete(at.scope.variables, at.name)
		if !is[undefined](old) {
			at.scope.variables[at.name] = old
			v = merge(old, v)
		}
		r.store(at, v)
	}
	return result
}

// maybeEval is the value of an expression that may or may not be evaluated.
func (r *reader) maybeEval(node python.Node) (v value) {
	r.maybe(func() flow {
		v = r.eval(node)
		return goesOn
	})
	return v
}
