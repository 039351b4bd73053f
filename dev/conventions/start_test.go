package conventions_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Every run pays for the initialization of every package, whatever its command is.

func TestNoExpressionIsCompiledAtStart(t *testing.T) {
	eachCall(t, func(p *packages.Package, callee *types.Func, call *ast.CallExpr) {
		compiles := callee.Pkg() != nil && callee.Pkg().Path() == "regexp" && strings.Contains(callee.Name(), "Compile")
		isAtStart := func(i *types.Initializer) bool { return callsAtOnce(i.Rhs, call) }
		if compiles && slices.ContainsFunc(p.TypesInfo.InitOrder, isAtStart) {
			t.Errorf("%s: use memo.Regexp, which compiles on first use", p.Fset.Position(call.Pos()))
		}
	})
}

// callsAtOnce reports whether an expression contains a call outside its function literals.
func callsAtOnce(expression ast.Expr, call *ast.CallExpr) (found bool) {
	ast.Inspect(expression, func(node ast.Node) bool {
		found = found || node == call
		_, isLater := node.(*ast.FuncLit)
		return !isLater
	})
	return found
}

func TestStartAllocatesLittle(t *testing.T) {
	// Each limit is about a quarter above the measured figure. Most of the libraries' share is
	// jsonschema, which compiles the meta-schemas of five drafts.
	const maxOwn, maxOfLibraries = 280 << 10, 2 << 20

	program := filepath.Join(t.TempDir(), "skillsp.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	run := exec.CommandContext(t.Context(), program, "version")
	run.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, trace)
	}
	own, ofLibraries := 0, 0
	for line := range strings.Lines(string(trace)) {
		var name string
		var start, duration float64
		var bytes int
		if _, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock, %d bytes", &name, &start, &duration, &bytes); err != nil {
			continue
		}
		if strings.HasPrefix(name, "skillsp/") {
			own += bytes
		} else {
			ofLibraries += bytes
		}
	}
	t.Logf("own packages: %d bytes; libraries: %d bytes", own, ofLibraries)
	if own == 0 || own > maxOwn || ofLibraries > maxOfLibraries {
		t.Errorf("the limits are %d and %d bytes; make the new work lazy:\n%s", maxOwn, maxOfLibraries, trace)
	}
}
