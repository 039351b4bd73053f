// Package conventions_test checks the rules for the source that the linter cannot.
package conventions_test

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

const messagePackage = "skillsp/internal/message"

// eachCall visits the calls of a named function in the product, outside the package message.
func eachCall(t *testing.T, visit func(p *packages.Package, callee *types.Func, call *ast.CallExpr)) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: "../.."}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the source does not load: %v", err)
	}
	for _, p := range loaded {
		if p.PkgPath == messagePackage || strings.HasPrefix(p.PkgPath, "skillsp/dev/") {
			continue
		}
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				if call, ok := node.(*ast.CallExpr); ok {
					if callee := typeutil.StaticCallee(p.TypesInfo, call); callee != nil {
						visit(p, callee, call)
					}
				}
			}
		}
	}
}

// fragment finds the signs of a format that is not whole: it starts or ends in
// the middle of a sentence, or an argument is a part of a word.
var fragment = regexp.MustCompile(`^[ ,;:]| $|%s%s|[a-z]%s`)

func TestMessagesAreWholeAndComparable(t *testing.T) {
	count := 0
	eachCall(t, func(p *packages.Package, callee *types.Func, call *ast.CallExpr) {
		if name := callee.FullName(); name != messagePackage+".New" && name != messagePackage+".Errorf" {
			return
		}
		count++
		place := p.Fset.Position(call.Pos())
		format := p.TypesInfo.Types[call.Args[0]].Value
		switch {
		case call.Ellipsis.IsValid():
			return // a wrapper, whose callers go vet checks
		case format == nil:
			t.Errorf("%s: the format is not a constant", place)
		case fragment.MatchString(constant.StringVal(format)):
			t.Errorf("%s: %s is not a whole sentence or clause", place, format)
		}
		for _, arg := range call.Args[1:] {
			if typ := p.TypesInfo.TypeOf(arg); !isArgument(typ) {
				t.Errorf("%s: a message cannot take a %s", place, typ)
			}
		}
	})
	if count == 0 {
		t.Error("no message was found")
	}
}

func isArgument(typ types.Type) bool {
	_, isBasic := typ.Underlying().(*types.Basic)
	isError := types.Implements(typ, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
	return isBasic || isError || slices.Contains([]string{messagePackage + ".Message", messagePackage + ".Path"}, typ.String())
}
