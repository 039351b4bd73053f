package requests

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/schema/evals"
)

// This file decides which skill a case of `claude plugin eval` is for.

func (h *holder) addCase(c evals.Case) {
	if !c.Problem.Cause.IsZero() {
		h.leaveOut(h.own, c.File, c.Problem)
	} else if len(c.Graders) == 0 {
		h.addUngraded(c)
	}
	done := map[string]bool{}
	for _, g := range c.Graders {
		skills := h.graded(c, g)
		problem := tree.Problem{Span: g.Span}
		switch {
		case !c.Problem.Cause.IsZero():
		case len(skills) == 0:
			problem.Cause = message.New("this grader matches no skill beside these evals")
			h.leaveOut(h.own, g.File, problem)
		case g.ShouldTrigger && !h.areCopies(skills):
			problem.Cause = message.New("this grader accepts any of %s, and a test is for one", message.Count(len(skills), "skill"))
			h.leaveOut(h.own, g.File, problem)
		default:
			c.Request.ShouldTrigger = g.ShouldTrigger
			h.add(those(skills, func(s candidate) bool { return !done[s.path] }), c.File, c.Request)
			for _, s := range skills {
				done[s.path] = true
			}
		}
	}
}

// addUngraded takes a case whose graders do not look at the Skill tool. As with a prompt in evals.json, its place decides.
func (h *holder) addUngraded(c evals.Case) {
	skills := h.skills()
	if h.own == "" {
		rel, _ := files.Below(files.Child(h.dir, evals.Folder), c.File)
		group, _, _ := strings.Cut(rel, "/")
		skills = h.byPlace(group, true)
	}
	if len(skills) == 0 {
		h.leaveOut("", c.File, tree.Problem{Cause: message.New("no tool_used grader on the Skill tool says which skill this case is for")})
	}
	c.Request.ShouldTrigger = true
	h.add(skills, c.File, c.Request)
}

// graded returns the skills whose call a grader counts, and notes where its pattern names them.
func (h *holder) graded(c evals.Case, g evals.Grader) []candidate {
	skills := those(h.skills(), func(s candidate) bool {
		isTested := len(c.Plugins) == 0 || slices.ContainsFunc(c.Plugins, func(dir string) bool { return files.Within(dir, s.path) })
		return isTested && slices.ContainsFunc(s.ids(), g.Matches)
	})
	for _, word := range g.Words(h.snapshot.View.Read(g.File).Text) {
		for _, s := range skills {
			if slices.Contains(s.names, word.Text) {
				h.mentions = append(h.mentions, Mention{s.path, g.File, word.Span})
			}
		}
	}
	return skills
}
