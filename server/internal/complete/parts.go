package complete

import (
	"regexp"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
	"skillsp/server/internal/describe"
	"skillsp/server/internal/fields"
)

// partCursor is an offset in a manifest, marketplace, hooks file, subagent or command.
type partCursor struct {
	resolve.Part
	snapshot *workspace.Snapshot
	src      string
	offset   int
	fieldsOf string // the file whose fields apply: this one, or one like it
}

func completePart(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	part, ok := xref.PartOf(snapshot, path)
	if !ok {
		return nil
	}
	p := partCursor{part, snapshot, snapshot.View.Read(path).Text, offset, path}
	if skill.IsMarkdown(path) {
		return p.completeMarkdown()
	}
	return p.completeJSON()
}

// completeUnlisted completes the frontmatter of a subagent or a command that its manifest does not name yet.
func completeUnlisted(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	if !skill.IsMarkdown(path) {
		return nil
	}
	doc := resolve.Document(snapshot.View.Read(path))
	if !doc.Front.Found || !doc.Front.Inner.Touches(offset) {
		return nil
	}
	part, ok := partBeside(snapshot, path)
	if !ok {
		return nil
	}
	p := partCursor{part, snapshot, doc.Text, offset, part.Path}
	p.Path = path
	return p.completeMarkdown()
}

// partBeside returns a subagent or a command in the folder of a Markdown file, unless that is the plugin's own folder.
func partBeside(snapshot *workspace.Snapshot, path string) (resolve.Part, bool) {
	dir := files.Parent(path)
	entries, _ := snapshot.View.List(dir)
	for _, e := range entries {
		if !skill.IsMarkdown(e.Name) {
			continue
		}
		if part, ok := xref.PartOf(snapshot, files.Child(dir, e.Name)); ok {
			return part, part.Plugin != dir
		}
	}
	return resolve.Part{}, false
}

func (p partCursor) completeMarkdown() []Proposal {
	if all, ok := p.completeVariable(p.Plugin); ok {
		return all
	}
	doc := resolve.Document(p.snapshot.View.Read(p.Path))
	skills := func(span text.Span) []Proposal {
		return namedProposals(p.snapshot, p.Path, span, p.snapshot.MentionableIn(p.Part))
	}
	if span, ok := p.typed(inSkillRule); ok {
		return endAtWord(skills(span), p.src, p.offset)
	}
	if span, ok := p.typed(inSubagentType); ok {
		return endAtWord(subagentProposals(p.snapshot, p.Path, span), p.src, p.offset)
	}
	front := doc.Front
	afterFields := p.offset > front.End || front.Closed && p.offset >= front.Closing.Start
	if !front.Found || p.offset <= front.Opening.End || afterFields {
		_, inFence := doc.Body().FenceAt(p.offset)
		span, ok := p.typed(inCommand)
		if !ok {
			// An editor opens completion in plain Markdown only at a trigger character, not at the letters after it.
			span, ok = p.typed(afterSlash)
		}
		if ok && !inFence {
			return endAtWord(matchingTyped(skills(span), p.src, p.offset), p.src, p.offset)
		}
		return nil
	}
	c, ok := tree.CursorYAML(p.src, doc.Front.Inner, p.offset)
	if !ok {
		return nil
	}
	fs := fields.OfPart(p.snapshot, p.fieldsOf)
	if c.OnKey || refers(fs, c.Keys)&schema.Skills == 0 {
		return completeYAML(fs, p.src, c)
	}
	// An ID with a plugin's prefix contains a colon, at which a YAML word ends.
	c.Word.End += len(idRest().FindString(p.src[c.Word.End:]))
	listed := slices.DeleteFunc(p.snapshot.MentionableIn(p.Part), func(v *resolve.Verdict) bool { return v.Status != resolve.Listed })
	var all []Proposal
	for _, v := range listed {
		for _, proposal := range completeYAML(fs, p.src, c, v.ID) {
			proposal.Kind = SkillKind
			proposal.Markdown = describe.Skill(fs.Site, v)
			proposal.origin = originOf(fs.Site, v)
			if p.Plugin != "" && files.Within(p.Plugin, v.Path) {
				proposal.origin = ownPlugin
			}
			all = append(all, proposal)
		}
	}
	return all
}

func (p partCursor) completeJSON() (all []Proposal) {
	c, ok := tree.CursorJSON(p.src, p.offset)
	if !ok {
		return nil
	}
	fs := fields.OfPart(p.snapshot, p.fieldsOf)
	if c.OnKey {
		return jsonKeyProposals(fs, c)
	}
	base := p.baseAt(c)
	if all, ok := p.completeVariable(base); ok && c.Quoted {
		return escapeJSON(all)
	}
	all, ok = completeMatcher(fs, p.src, c)
	if !ok {
		all = valueProposals(p.src, c, fieldValues(fs, c, nil))
	}
	if wanted := refers(fs, c.Keys); wanted != 0 && base != "" {
		all = append(all, p.completeComponent(c, base, wanted)...)
	}
	return quoteJSON(fs, c, all)
}

// baseAt returns the folder from which a path at the cursor starts, or "" in an entry from elsewhere.
func (p partCursor) baseAt(c tree.Cursor) string {
	if p.Kind != resolve.Marketplace {
		return p.Plugin
	}
	if len(c.Keys) < 2 || c.Keys[0] != "plugins" || c.Keys[1] == "source" {
		return xref.MarketplaceRoot(p.Path)
	}
	if source := c.Maps[1].Get("source"); source != nil {
		for _, path := range xref.MarketplacePaths(p.snapshot, p.Path, c.Maps[0]) {
			if source.Span.Overlaps(path.Span) {
				return path.To
			}
		}
	}
	return ""
}

var (
	afterPluginRoot = pathAfterVariable(schema.PluginFolder)
	afterProjectDir = pathAfterVariable(schema.ProjectFolder)
)

// pathAfterVariable matches the end of a command in which a path follows the variable for a folder.
func pathAfterVariable(folder schema.Meaning) func() *regexp.Regexp {
	variable := `\$\{?\w*` + resolve.Vocabulary().Stems(folder).Pattern() + `\}?`
	return memo.Regexp(variable + `(?:\\?")?/([^\s"'()\\` + "`" + text.WidePunctuation + `]*)$`)
}

// completeVariable proposes variables, and the files after one that names a folder.
func (p partCursor) completeVariable(plugin string) (all []Proposal, ok bool) {
	if span, ok := p.typed(inVariable); ok {
		span.End = p.offset + len(restOfVariable().FindString(p.src[p.offset:]))
		return matchingTyped(variableProposals(p.src, span, fields.PartVariables(p.snapshot, p.Part, p.offset)), p.src, p.offset), true
	}
	base := plugin
	span, ok := p.typed(afterPluginRoot)
	if !ok && plugin == "" {
		base = p.snapshot.Site(p.Path).Launch
		span, ok = p.typed(afterProjectDir)
	}
	if !ok || base == "" {
		return nil, ok
	}
	dir := p.src[span.Start:p.offset]
	dir = dir[:strings.LastIndex(dir, "/")+1]
	for _, e := range p.entriesIn(base, dir) {
		if e.Kind == files.Folder {
			e.Name += "/"
		}
		all = append(all, word(span, FileKind, dir+e.Name))
	}
	return endAtWord(all, p.src, p.offset), true
}

var restOfVariable = memo.Regexp(`^[A-Z_]*`)

// typed returns the word at the cursor, if what is before it in the line fits a place.
func (p partCursor) typed(place func() *regexp.Regexp) (text.Span, bool) {
	match := place().FindStringSubmatch(text.Span{Start: text.LineAt(p.src, p.offset).Start, End: p.offset}.In(p.src))
	if match == nil {
		return text.Span{}, false
	}
	return text.Span{Start: p.offset - len(match[1]), End: p.offset + len(restOfWord().FindString(p.src[p.offset:]))}, true
}
