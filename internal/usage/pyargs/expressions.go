package pyargs

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/python"
)

func (r *reader) eval(node python.Node) value {
	if r.stopped || !r.step(1) {
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	switch n := node.(type) {
	case *python.Name:
		if n.Bound { // by a pattern
			r.set(n.ID, nil)
		}
		return r.variable(n.ID)
	case *python.String:
		if text, ok := python.Text(n); ok {
			return text
		}
		return rough(n.Value)
	case *python.FString:
		return r.concat(r.evalAll(n.Parts), "")
	case *python.Number:
		if number, err := strconv.ParseInt(n.Text, 0, 32); err == nil {
			return int(number)
		}
		return fraction(n.Text)
	case *python.Constant:
		return constant(n.Text)
	case *python.List, *python.Tuple, *python.Set:
		nodes, _ := python.Items(n)
		items := r.display(nodes)
		items.frozen = is[*python.Tuple](n)
		return items
	case *python.Dict:
		return r.dict(n)
	case *python.Comprehension:
		return r.comprehension(n)
	case *python.Attribute:
		return r.attribute(r.eval(n.Value), n.Name)
	case *python.Subscript:
		return r.subscript(n)
	case *python.Call:
		return r.call(r.eval(n.Func), r.arguments(n))
	case *python.Lambda:
		return r.newFunction(n, n.Params)
	case *python.Walrus:
		v := r.eval(n.Value)
		r.set(n.Target.ID, v)
		return v
	case *python.Unary:
		return r.unary(n.Op, r.eval(n.Value))
	case *python.Binary:
		return r.binary(n)
	case *python.Conditional:
		return r.conditional(n)
	case *python.Starred:
		r.escape(r.eval(n.Value))
	case *python.Other:
		values := r.evalAll(n.Children)
		r.inspect(values...)
		if n.Kind == "yield" {
			r.escape(values...)
			r.frame.results = append(r.frame.results, nil)
		}
	}
	return nil
}

func (r *reader) evalAll(nodes []python.Node) (values []value) {
	for _, node := range nodes {
		values = append(values, r.eval(node))
	}
	return values
}

func (r *reader) variable(name string) value {
	if v, home := r.frame.scope.get(name); home != nil {
		return v
	}
	return imported(name)
}

func constant(text string) value {
	switch text {
	case "True", "False":
		return text == "True"
	case "None":
		return none{}
	}
	return nil
}

func (r *reader) attribute(owner value, name string) value {
	switch owner := owner.(type) {
	case imported:
		return member(owner, name)
	case *parser:
		if isDescription(name) {
			return nil
		}
		return method{owner, name}
	case *subcommands:
		if name == "choices" {
			owner.exposed = true
			return owner.byName
		}
		return method{owner, name}
	case part, *list, string, rough:
		return method{owner, name}
	}
	r.escape(owner)
	return nil
}

// member returns what a module or another imported thing has under a name.
func member(owner imported, name string) value {
	switch full := owner + "." + imported(name); {
	case len(full) > maxItems:
		return nil
	case full == "sys.argv":
		return argv{}
	case full == "argparse.OPTIONAL":
		return "?"
	case full == "argparse.ZERO_OR_MORE":
		return "*"
	case full == "argparse.ONE_OR_MORE":
		return "+"
	default:
		return full
	}
}

func (r *reader) subscript(n *python.Subscript) value {
	container := r.eval(n.Value)
	if words, ok := container.(argv); ok {
		span := n.Index.Span()
		switch strings.ReplaceAll(r.module.Source[span.Start:span.End], " ", "") {
		case ":":
			return words
		case "1:":
			return argv{from: words.from + 1}
		case "0":
			if words.from == 0 {
				return nil
			}
		}
	}
	return r.item(container, r.eval(n.Index))
}

func (r *reader) conditional(n *python.Conditional) value {
	switch isTrue, known := r.truth(r.eval(n.Test)); {
	case !known:
		return merge(r.maybeEval(n.Then), r.maybeEval(n.Else))
	case isTrue:
		return r.eval(n.Then)
	default:
		return r.eval(n.Else)
	}
}

func (r *reader) unary(op string, v value) value {
	if op == "not" {
		if isTrue, known := r.truth(v); known {
			return !isTrue
		}
	}
	if number, ok := v.(int); ok && op == "-" {
		return -number
	}
	if op == "await" {
		return v
	}
	r.inspect(v)
	return nil
}

func (r *reader) binary(n *python.Binary) value {
	left := r.eval(n.Left)
	if inner, ok := n.Left.(*python.Binary); ok && isComparison(n.Op) && isComparison(inner.Op) {
		r.inspect(r.eval(n.Right), r.eval(inner.Right)) // it may be a chain
		return nil
	}
	if n.Op != "and" && n.Op != "or" {
		return r.operate(n.Op, left, r.eval(n.Right))
	}
	switch isTrue, known := r.truth(left); {
	case !known:
		return merge(left, r.maybeEval(n.Right))
	case isTrue == (n.Op == "or"):
		return left
	default:
		return r.eval(n.Right)
	}
}

func isComparison(op string) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"}, op)
}

func (r *reader) operate(op string, left, right value) value {
	if result, known := r.compare(op, left, right); known {
		return result
	}
	a, leftIsList := left.(*list)
	b, rightIsList := right.(*list)
	switch {
	case leftIsList && rightIsList && (op == "+" || op == "|") && !a.isDict:
		sum := r.newList(slices.Concat(a.items, b.items))
		sum.partial = sum.partial || a.partial || b.partial
		return sum
	case op == "+" && (is[string](left) || is[rough](left)):
		return r.concat([]value{left, right}, "")
	case op == "%" && is[string](left):
		r.inspect(right)
		if text, ok := exactText(right); ok && strings.Count(shown(left), "%") == 1 && strings.Contains(shown(left), "%s") {
			before, after, _ := strings.Cut(shown(left), "%s")
			return r.concat([]value{before, text, after}, "")
		}
		return rough(shown(left))
	case !isComparison(op) && (leftIsList || rightIsList):
		return merge(r.anyItem(left), merge(r.anyItem(right), nil))
	}
	r.inspect(left, right)
	return nil
}

// compare returns the result of a comparison, if it is known.
func (r *reader) compare(op string, left, right value) (result, known bool) {
	if count, ok := left.(argc); ok {
		return r.compareCount(op, count, right)
	}
	negated := op == "!=" || op == "is not" || op == "not in"
	switch op {
	case "==", "!=", "is", "is not":
		notNone := is[argv](left) || is[*list](left) || is[*parser](left) || is[*function](left) || is[bool](left) || is[part](left)
		known = isScalar(left) && isScalar(right) || right == none{} && notNone
		return (left == right) != negated, known
	case "in", "not in":
		if items, ok := right.(*list); ok && isScalar(left) && r.step(len(items.items)) && items.hasKnownKeys() {
			return slices.Contains(items.items, left) != negated, true
		}
	}
	return false, false
}

// compareCount decides a comparison of len(sys.argv) that has the same result for every line but the empty one.
func (r *reader) compareCount(op string, count argc, right value) (result, known bool) {
	limit, ok := right.(int)
	least := 2 - count.from
	switch op {
	case "==", "!=", "<=", ">":
		known = ok && limit < least
	case "<", ">=":
		known = ok && limit <= least
	}
	r.mayBeEmpty = r.mayBeEmpty || known
	return op == "!=" || op == ">" || op == ">=", known
}

// concat joins values as texts. If one is unknown, the result is only good to be shown.
func (r *reader) concat(values []value, separator string) value {
	r.inspect(values...)
	var b strings.Builder
	exact := true
	for i, v := range values {
		if i > 0 {
			b.WriteString(separator)
		}
		_, known := exactText(v)
		exact = exact && known
		if !known && shown(v) == "" {
			b.WriteString("…")
		}
		b.WriteString(shown(v))
		if b.Len() > maxText {
			r.step(maxText / 64)
			return nil
		}
	}
	r.step(b.Len() / 64)
	if exact {
		return b.String()
	}
	return rough(b.String())
}
