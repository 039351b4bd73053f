package skill

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Whatever the texts around them are, calls are found where they were put, and nothing else is.
func TestInvocationsAmongOtherText(t *testing.T) {
	calls := map[string]InvocationForm{
		"/§": BySlash, "`/§ --fast`": BySlash, "**/§**": BySlash, "_/§_": BySlash, "/§<br>": BySlash, "运行/§，": BySlash, "(/§).": BySlash,
		"Skill(§)": BySkillTool, `Skill("§", "a")`: BySkillTool, `Skill({ skill: "§" })`: BySkillTool, "Skill(skill: §)": BySkillTool,
		`subagent_type="§"`: BySubagentType, `"subagent_type": "§"`: BySubagentType, "**subagent_type:** `§`": BySubagentType,
	}
	var forms []string
	for form := range calls {
		forms = append(forms, form)
	}
	slices.Sort(forms)
	others := []string{
		"§", "a/§", "https://example.com/§", "/§/x", "/§-*", "/§:<name>", "/§-{n}", "Skill(§:*)", "Skill(§ *)", "MySkill(§)",
		"/plain", "Skill(plain)", "żółć", "技能", "<!-- /§ -->",
	}
	ids, gaps := []string{"a:b", "tea-room:bar:close", "p2:x_y"}, []string{" ", "\n", "\r\n", " | "}
	random := rand.New(rand.NewPCG(26, 1))
	for range 500 {
		var src strings.Builder
		var want []Invocation
		for range random.IntN(8) {
			id, piece := ids[random.IntN(len(ids))], others[random.IntN(len(others))]
			if random.IntN(2) == 0 {
				piece = forms[random.IntN(len(forms))]
				call := Invocation{Form: calls[piece], ID: id}
				call.Span.Start = src.Len() + strings.Index(piece, "§")
				call.Span.End = call.Span.Start + len(id)
				want = append(want, call)
			}
			src.WriteString(strings.Replace(piece, "§", id, 1) + gaps[random.IntN(len(gaps))])
		}
		if got := Invocations(src.String()); !slices.Equal(got, want) {
			t.Fatalf("in %q:\ngot  %v\nwant %v", src.String(), got, want)
		}
	}
}
