// Package install checks the commands with which a README tells users to install the skills of its repository. It
// asks the installers and the runtimes what each command does, and knows none of them by name. It runs nothing.
package install

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer/cmdline"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Repository is what the workspace knows about the skills around a README.
type Repository struct {
	Root      string
	Prompts   func() []string        // its commands, among other files
	Skills    func() []string        // the files, sorted
	IsOffered func(path string) bool // a skill is no template, sample or leftover
	Judged    func(path string) *resolve.Judged
	Runtimes  []*resolve.Runtime // those that may judge a copy
}

// The limits of one README.
const (
	maxSteps   = 2000   // commands of any kind
	maxTried   = 500    // install commands
	maxMatches = 10_000 // of a pattern, which links could multiply without end
)

var hasCommand = memo.Regexp(`skills?(?:@latest)? +(?:add|install|i|a|link) |extensions? install | clone |\b(?:cp|Copy-Item|ln|mv|rsync|curl|wget) `)

// MayInstall reports whether a text has a word with which an install command starts.
func MayInstall(src string) bool { return hasCommand().MatchString(src) }

// readme is the state of one check.
type readme struct {
	Repository
	site    *resolve.Site
	view    *files.View
	remotes []string
	path    string
	doc     *skill.Document

	submodules []git.Submodule
	steps      []step
	clones     []clone
	offers     []offer
	findings   []finding.Finding
}

// typed is what a README tells its reader to type. The checks must not change it.
type typed struct {
	steps         []step // none if no command installs anything
	slashCommands []skill.IDMention
}

type typedKey struct{}

// typedIn reads a text once, as the README in a skill's folder is checked again after each edit of the skill.
func typedIn(file *files.File) typed {
	return memo.Of(&file.Derived, typedKey{}, func() (found typed) {
		doc := resolve.Document(file)
		if MayInstall(file.Text) {
			found.steps = stepsOf(doc)
		}
		found.slashCommands = slashCommandsIn(doc)
		return found
	})
}

// Check returns the findings on the install commands in a README.
func Check(site *resolve.Site, path string, repository Repository) []finding.Finding {
	file := site.View.Read(path).WithLineFeeds()
	r := readme{Repository: repository, site: site, view: site.View, path: path, doc: resolve.Document(file)}
	r.remotes = git.Remotes(r.view, r.Root)
	shown := typedIn(file)
	if r.steps = shown.steps; len(r.steps) > 0 {
		r.checkCommands()
	}
	r.checkSlashCommands(shown.slashCommands)
	return r.findings
}

func (r *readme) checkCommands() {
	r.submodules, _ = git.DeclaredSubmodules(r.view.Read(files.Child(r.Root, ".gitmodules")).Text) // audit reports a broken file
	tried := 0
	for i, s := range r.steps {
		line, isInstaller := cmdline.Read(s.Words)
		copied, isCopy := r.copyIn(s)
		if !isInstaller && !isCopy || tried >= maxTried || IsOnlyShown(r.doc, r.path, s.Span) {
			continue
		}
		tried++
		if isInstaller {
			r.checkInstaller(i, line)
		} else {
			r.checkCopy(i, copied)
		}
	}
	r.checkLosses()
}

// report adds a warning. The findings with one mistake become one, in a README and across its translations.
func (r *readme) report(span text.Span, mistake string, sentences ...message.Message) *finding.Finding {
	r.findings = append(r.findings, finding.Finding{
		Path: r.path, Span: span, Severity: rule.Warning, Rule: rule.InstallCommand, Message: message.Sentences(sentences...),
		Mistake: mistake, Shared: finding.Digest([2]string{r.Root, mistake}),
	})
	return &r.findings[len(r.findings)-1]
}

// replace offers to write something else in place of the text that a finding marks.
func (r *readme) replace(f *finding.Finding, right string) {
	f.Fixes = []change.Set{change.Replacement(r.path, f.Span, right)}
}

// shown returns a path of the repository as a README would write it.
func (r *readme) shown(path string) message.Path {
	rel, _ := files.Below(r.Root, path)
	if rel == "" {
		rel = "."
	}
	return message.Path{Full: path, Shown: rel}
}

// skillsIn returns the skill files at or below a path.
func (r *readme) skillsIn(path string) []string {
	all := r.Skills()
	if _, isSkill := slices.BinarySearch(all, path); isSkill {
		return []string{path}
	}
	return files.SortedBelow(all, path)
}

// offeredIn is skillsIn without templates, samples and leftovers.
func (r *readme) offeredIn(path string) []string {
	return slices.DeleteFunc(slices.Clone(r.skillsIn(path)), func(file string) bool { return !r.IsOffered(file) })
}

// typical returns the least deep of some skills, and prefers one that is in no hidden folder.
func (r *readme) typical(skills []string) string {
	distance := func(file string) int {
		rel := r.shown(file).Shown
		if isHidden(rel) {
			return math.MaxInt
		}
		return strings.Count(rel, "/")
	}
	return slices.MinFunc(skills, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

func isHidden(rel string) bool { return strings.HasPrefix(rel, ".") || strings.Contains(rel, "/.") }

// isPlaceholder reports whether a word only shows where the reader writes something.
func isPlaceholder(word string) bool {
	return strings.ContainsAny(word, "<>[]{}$%|`…") || strings.Contains(word, "...") || slices.ContainsFunc(strings.Split(word, "/"), isPlaceholderName)
}

var placeholderName = memo.Regexp(`(?i)(?:^|[-_])(?:name|xxx|some|specific|desired|chosen|selected|your|whatever|new-skill)(?:$|[-_])|名[称字]`)

func isPlaceholderName(name string) bool {
	isUsualFolder := name == "" || strings.HasPrefix(name, ".") || slices.Contains([]string{"skill", "plugin", skill.FileName, "*", "~"}, name)
	return !isUsualFolder && (skill.IsPlaceholderName(name) || placeholderName().MatchString(name))
}
