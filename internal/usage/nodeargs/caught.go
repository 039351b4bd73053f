package nodeargs

import "skillsp/internal/javascript"

// maxCallers is how many calls are followed from parseArgs outwards.
const maxCallers = 50

// survivesErrorAt reports whether the program may go on after a call throws, there or in a caller of its function.
func (s source) survivesErrorAt(call int) bool {
	calls := []int{call}
	followed := map[string]bool{}
	for i := 0; i < len(calls); i++ {
		if len(calls) > maxCallers || s.catchGoesOn(calls[i]) {
			return true
		}
		function := s.declarationAround(calls[i])
		if followed[function] {
			continue
		}
		followed[function] = true
		for _, use := range s.names[function] {
			if s.tokens.Has(use+1, "(") && !s.tokens.Has(use-1, "function") {
				calls = append(calls, use)
			}
		}
	}
	return false
}

// catchGoesOn reports whether a handler that does not fail follows a call, or a try block around it.
func (s source) catchGoesOn(call int) bool {
	next := s.after(call + 1)
	for s.tokens.Has(next, ".", "then") {
		next = s.after(next + 2)
	}
	if s.tokens.Has(next, ".", "catch") {
		closing := s.after(next+2) - 1
		if !s.tokens.Has(closing-1, "}") || !fails(s.tokens.Inside(s.around[closing-1])) {
			return true
		}
	}
	for block := s.around[call]; block >= 0; block = s.around[block] {
		next := s.after(block)
		if !s.tokens.Has(block-1, "try") || !s.tokens.Has(next, "catch") {
			continue
		}
		handler := next + 1
		if s.tokens.Has(handler, "(") {
			handler = s.after(handler)
		}
		if !fails(s.tokens.Inside(handler)) {
			return true
		}
	}
	return false
}

// after returns the index that follows a token, or the bracket that closes it.
func (s source) after(i int) int { return i + s.tokens.At(i).Length + 1 }

// declarationAround returns the last name that the top level declares before an index.
func (s source) declarationAround(index int) (name string) {
	for i := 0; i < index; i = s.after(i) {
		if s.tokens[i].Is("function", "const", "let", "var") {
			name = s.tokens[i+1].Text
		}
	}
	return name
}

// fails reports whether a block throws or sets the exit status before it has any branch.
func fails(block javascript.Tokens) bool {
	for i := 0; i < len(block); i += block[i].Length + 1 {
		switch {
		case block[i].Is("throw") || block.Has(i, "process", ".") && block.At(i+2).Is("exit", "exitCode"):
			return true
		case block[i].Is("if", "switch", "return", "&&", "||", "?"):
			return false
		}
	}
	return false
}
