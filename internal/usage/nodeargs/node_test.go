package nodeargs_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/usage"
	"skillsp/internal/usage/nodeargs"
)

// driver runs each script with its words, and prints 1 if it throws and 0 if not.
const driver = `
let results = "";
for (const { Src, Words } of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  const run = new Function("require", "process", Src);
  try { run(require, { argv: ["node", "a.js", ...Words] }); results += 0 } catch { results += 1 }
}
process.stdout.write(results);`

func TestAgreesWithNode(t *testing.T) {
	node := fixture.ProgramSince(t, "node", "--version", "20.16")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	type call struct {
		Src   string
		Words []string
	}
	calls := make([]call, 4000)
	for i := range calls {
		var options strings.Builder
		for _, name := range []string{"out", "quiet", "'no-quiet'", "x"} {
			short := pick("", ", short: 'o'", ", short: 'q'")
			options.WriteString(pick("", fmt.Sprintf("%s: { type: '%s'%s%s },", name, pick("string", "boolean"), short, pick("", ", multiple: true"))))
		}
		settings := pick("", "allowPositionals: true,") + pick("", "allowNegative: true,") + pick("", "", "strict: true,", "strict: false,")
		calls[i].Src = "require('util').parseArgs({ args: process.argv.slice(2), " + settings + " options: {" + options.String() + "} })"
		for range 1 + random.IntN(3) {
			calls[i].Words = append(calls[i].Words, pick("--out", "--out=a", "--out=", "--ou", "--quiet", "--quiet=1", "--no-quiet", "--no-out",
				"--no-x", "-o", "-q", "-x", "--x", "-qo", "-oq", "-o=a", "-qxa", "-q-", "-1", "-", "--", "a", "a", ""))
		}
	}
	input, _ := json.Marshal(calls)
	cmd := exec.CommandContext(t.Context(), node, "-e", driver)
	cmd.Env, cmd.Stdin = []string{"HOME=" + t.TempDir()}, bytes.NewReader(input)
	results, err := cmd.Output()
	if err != nil || len(results) != len(calls) {
		t.Fatalf("%d results for %d calls: %v", len(results), len(calls), err)
	}
	rejected, found := 0, 0
	for i, c := range calls {
		line := usage.Line{Complete: true}
		for _, word := range c.Words {
			line.Words = append(line.Words, usage.Word{Text: word})
		}
		problems := usage.Check(nodeargs.Read(c.Src), line)
		if results[i] == '1' {
			rejected++
			found += min(len(problems), 1)
		} else if problems != nil {
			t.Fatalf("Node accepts %q, but there is %+v:\n%s", c.Words, problems, c.Src)
		}
	}
	t.Logf("%d calls, %d rejected by Node, %d of those found", len(calls), rejected, found)
	if found*100 < rejected*95 {
		t.Error("too few are found")
	}
}
