package views

import (
	"path/filepath"

	"skillsp/analysis/match"
	"skillsp/analysis/requests"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/evals"
)

// maxRequests is the number of requests in a file that get a lens.
const maxRequests = 500

// maxSkills is the number of skills that get a lens on one request. A case may forbid every skill of a plugin.
const maxSkills = 3

// evalsLenses returns the rank of each request. A lens names its skill, unless the file is in that skill's folder.
func evalsLenses(snapshot *workspace.Snapshot, path string) (lenses []Lens) {
	var skills []string
	bySkill, shown := map[string][]evals.Request{}, map[text.Span]int{}
	for _, r := range requests.InFile(snapshot, path) {
		if shown[r.Span]++; shown[r.Span] > maxSkills || len(shown) > maxRequests {
			continue
		}
		if bySkill[r.Path] == nil {
			skills = append(skills, r.Path)
		}
		bySkill[r.Path] = append(bySkill[r.Path], r.Request)
	}
	for _, skill := range skills {
		dir := filepath.Dir(skill)
		for _, lens := range rankLenses(snapshot, skill, bySkill[skill]) {
			if !files.Within(dir, path) {
				lens.Title = dotted(message.Verbatim(filepath.Base(dir)), message.Verbatim(lens.Title))
			}
			lenses = append(lenses, lens)
		}
	}
	return lenses
}

// rankLenses returns the lenses for some requests of one skill. Runtimes that agree share a lens.
func rankLenses(snapshot *workspace.Snapshot, skill string, requests []evals.Request) []Lens {
	owner, ok := snapshot.Skill(skill)
	if !ok {
		return nil
	}
	var lenses []Lens
	var listed []surveyMatcher
	var own []string // the skill's path in each of those listings
	for _, l := range matchersFor(snapshot, owner.Path) {
		v := verdictOn(l.Survey, owner.Path)
		if v == nil {
			continue
		}
		if v, ok := l.matcher.LoadedAs(snapshot.View, v); ok {
			listed = append(listed, l)
			own = append(own, v.Path)
		} else {
			lenses = append(lenses, Lens{Span: requests[0].Span, Title: printable(runtimeOutcome(owner.Site, v))})
		}
	}
	alone := len(lenses) == 0
	for _, request := range requests {
		var ranks answers
		for i, l := range listed {
			ranks.add(l.Runtime, rankOf(l.matcher.Rank(request.Text, own[i]), request.ShouldTrigger))
		}
		for _, rank := range ranks.distinct {
			title := message.New("By words: %s", rank)
			if len(ranks.distinct) > 1 || !alone {
				title = message.New("%s, by words: %s", message.And(ranks.runtimes[rank]), rank)
			}
			lenses = append(lenses, Lens{request.Span, printable(title), request.Text})
		}
	}
	return lenses
}

// rankOf describes the place of a skill: "rank 2, behind mail".
func rankOf(r match.Ranking, shouldTrigger bool) message.Message {
	competitor, number := text.Excerpt(r.Competitor), message.Number(r.Rank)
	var rank message.Message
	switch {
	case r.Rank == 0 && competitor == "":
		return message.New("no skill matches")
	case r.Rank == 0:
		return message.New("no match; %s is first", competitor)
	case r.Tied:
		rank = message.New("rank %s, tied with %s", number, competitor)
	case r.Rank > 1:
		rank = message.New("rank %s, behind %s", number, competitor)
	case competitor != "":
		rank = message.New("rank %s, ahead of %s", number, competitor)
	default:
		rank = message.New("rank %s", number)
	}
	if r.Rank == 1 && !shouldTrigger {
		return message.New("%s, but should not trigger", rank)
	}
	return rank
}
