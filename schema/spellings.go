package schema

import (
	"slices"
	"strings"
)

// variableIndex has the variables of all runtimes, in the forms in which readers look for them.
type variableIndex struct {
	all          []Variable // those of skills, then those of parts
	byMeaning    [ProjectFolder + 1]spellingsOfMeaning
	placeholders []Spellings
}

type spellingsOfMeaning struct{ names, inShell, stems Spellings }

func indexVariables(ofSkills, ofParts []Variable) variableIndex {
	ofSkills = mostPortableFirst(ofSkills)
	index := variableIndex{all: slices.Concat(ofSkills, ofParts), placeholders: groupPlaceholders(ofSkills)}
	for meaning := range index.byMeaning {
		index.byMeaning[meaning] = spell(ofSkills, Meaning(meaning))
	}
	return index
}

// mostPortableFirst sorts variables by the number of runtimes that know their name.
func mostPortableFirst(variables []Variable) []Variable {
	runtimes := map[string]int{}
	for _, v := range variables {
		runtimes[v.Name]++
	}
	return slices.SortedStableFunc(slices.Values(variables), func(a, b Variable) int { return runtimes[b.Name] - runtimes[a.Name] })
}

func spell(variables []Variable, meaning Meaning) (s spellingsOfMeaning) {
	suffix := meaning.Suffix()
	if suffix != "" {
		s.stems = Spellings{suffix}
	}
	if meaning == SkillFolder {
		variables = append(slices.Clip(variables), Variable{Name: BaseDir, Meaning: SkillFolder})
	}
	for _, v := range variables {
		if v.Meaning != meaning {
			continue
		}
		s.names = s.names.with(v.Name)
		s.inShell = s.inShell.with(v.Name)
		stem := v.Name
		if strings.HasPrefix(v.Name, "$") {
			stem = v.BareName()
			s.inShell = s.inShell.with("$" + stem)
		}
		if !s.stems.In(stem) {
			s.stems = append(s.stems, stem)
		}
	}
	return s
}

func groupPlaceholders(variables []Variable) (groups []Spellings) {
	var firsts []Variable // of each group
	add := func(v Variable, spelling string) {
		i := slices.IndexFunc(firsts, func(first Variable) bool {
			return first.Name == v.Name || first.Meaning == v.Meaning && v.Meaning != OtherValue
		})
		if i < 0 {
			i = len(groups)
			firsts = append(firsts, v)
			groups = append(groups, nil)
		}
		groups[i] = groups[i].with(spelling)
	}
	for _, v := range variables {
		if !v.Ambiguous {
			add(v, v.Name)
		}
	}
	for _, v := range variables {
		for _, mistake := range v.Mistakes {
			add(v, mistake)
		}
	}
	return groups
}

// Variables returns the names, as they are written in a skill, of the variables with a meaning.
// The one that the most runtimes know is first. Those for the skill's folder end with BaseDir.
func (v *Vocabulary) Variables(m Meaning) Spellings { return v.variables.byMeaning[m].names }

// ShellSpellings returns the Variables, and also $NAME for each ${NAME}.
func (v *Vocabulary) ShellSpellings(m Meaning) Spellings { return v.variables.byMeaning[m].inShell }

// Stems returns short texts, such as SKILL_DIR. Every spelling of a variable with the given meaning contains one
// of them.
func (v *Vocabulary) Stems(m Meaning) Spellings { return v.variables.byMeaning[m].stems }

// Placeholders returns what authors write in a skill in the hope that it is replaced.
// The spellings in one group mean the same.
func (v *Vocabulary) Placeholders() []Spellings { return v.variables.placeholders }

// MeaningOf returns the meaning of a bare name: the one that a runtime gives it, else the one that its suffix suggests.
func (v *Vocabulary) MeaningOf(bareName string) Meaning {
	if bareName == "" {
		return OtherValue
	}
	for _, variable := range v.variables.all {
		if variable.BareName() == bareName {
			return variable.Meaning
		}
	}
	if "{"+bareName+"}" == BaseDir {
		return SkillFolder
	}
	for _, meaning := range []Meaning{SkillFolder, PluginFolder, ProjectFolder} {
		if strings.HasSuffix(bareName, meaning.Suffix()) {
			return meaning
		}
	}
	return OtherValue
}

// SetsVariable reports whether some runtime gives a value to $NAME or ${NAME}.
func (v *Vocabulary) SetsVariable(bareName string) bool {
	return slices.ContainsFunc(v.variables.all, func(variable Variable) bool {
		return strings.HasPrefix(variable.Name, "$") && variable.BareName() == bareName
	})
}
