package python

// Walk calls visit for a node and, if that returns true, walks its children. It does nothing for nil.
func Walk(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	switch n := node.(type) {
	case *Name, *String, *Number, *Constant:
	case *Attribute:
		Walk(n.Value, visit)
	case *Call:
		Walk(n.Func, visit)
		WalkAll(n.Args, visit)
		WalkAll(n.Keywords, visit)
	case *Keyword:
		Walk(n.Value, visit)
	case *Starred:
		Walk(n.Value, visit)
	case *FString:
		WalkAll(n.Parts, visit)
	case *List:
		WalkAll(n.Items, visit)
	case *Tuple:
		WalkAll(n.Items, visit)
	case *Set:
		WalkAll(n.Items, visit)
	case *Dict:
		for _, item := range n.Items {
			walkEach(visit, item.Key, item.Value)
		}
	case *Subscript:
		walkEach(visit, n.Value, n.Index)
	case *Binary:
		walkEach(visit, n.Left, n.Right)
	case *Unary:
		Walk(n.Value, visit)
	case *Conditional:
		walkEach(visit, n.Then, n.Test, n.Else)
	case *Lambda:
		WalkAll(n.Params, visit)
		Walk(n.Body, visit)
	case *Comprehension:
		walkEach(visit, n.Key, n.Value)
		WalkAll(n.Clauses, visit)
	case *Walrus:
		walkEach(visit, n.Target, n.Value)
	case *Other:
		WalkAll(n.Children, visit)
	default:
		walkStatement(node, visit)
	}
}

func walkStatement(node Node, visit func(Node) bool) {
	switch n := node.(type) {
	case *Module:
		WalkAll(n.Body, visit)
	case *Assign:
		WalkAll(n.Targets, visit)
		walkEach(visit, n.Annotation, n.Value)
	case *Def:
		WalkAll(n.Decorators, visit)
		Walk(n.Name, visit)
		WalkAll(n.TypeParams, visit)
		WalkAll(n.Params, visit)
		Walk(n.Returns, visit)
		WalkAll(n.Body, visit)
	case *Param:
		walkEach(visit, n.Name, n.Annotation, n.Default)
	case *Class:
		WalkAll(n.Decorators, visit)
		Walk(n.Name, visit)
		WalkAll(n.TypeParams, visit)
		WalkAll(n.Bases, visit)
		WalkAll(n.Keywords, visit)
		WalkAll(n.Body, visit)
	case *If:
		Walk(n.Test, visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *For:
		walkEach(visit, n.Target, n.Iter)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *While:
		Walk(n.Test, visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *Try:
		WalkAll(n.Body, visit)
		WalkAll(n.Handlers, visit)
		WalkAll(n.Else, visit)
		WalkAll(n.Finally, visit)
	case *Handler:
		Walk(n.Type, visit)
		walkName(n.Name, visit)
		WalkAll(n.Body, visit)
	case *With:
		for _, item := range n.Items {
			walkEach(visit, item.Value, item.Target)
		}
		WalkAll(n.Body, visit)
	case *Import:
		for _, item := range n.Names {
			walkName(item.Bound, visit)
		}
	case *Return:
		Walk(n.Value, visit)
	}
}

// WalkAll walks each node of a list, such as a body.
func WalkAll[N Node](nodes []N, visit func(Node) bool) {
	for _, node := range nodes {
		Walk(node, visit)
	}
}

func walkEach(visit func(Node) bool, nodes ...Node) { WalkAll(nodes, visit) }

func walkName(name *Name, visit func(Node) bool) {
	if name != nil {
		visit(name)
	}
}
