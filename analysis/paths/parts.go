package paths

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// CheckPart reports the paths in a command, a subagent, a hooks file or a manifest that do not work.
func CheckPart(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	var findings []finding.Finding
	isFollowed := !IsDocument(site, parts[0])
	if isFollowed {
		findings = checkHomeInPart(site, parts)
	}
	src := site.View.Read(parts[0].Path).Text
	if !markdown.MayLink(src) && !pluginVariables.In(src) {
		return findings
	}
	c, ok := partCheck(site, parts)
	if !ok {
		return findings
	}
	if isFollowed {
		c.partLinks()
	}
	c.fromPlugin()
	findings = append(findings, finding.JoinCauses(site.View, c.findings)...)
	if c.plugin == "" || !pluginVariables.In(src) {
		return findings
	}
	p := prose{site.View, c.file, c.doc, c.plugin, c.all}
	return slices.Concat(findings, p.abovePlugin(), p.pluginScriptsStart())
}

// IsDocument reports whether a file among commands or subagents is a README, a report, a template or a file that
// others include. Nobody follows its paths from where it is.
func IsDocument(site *resolve.Site, part resolve.Part) bool {
	if !skill.IsMarkdown(part.Path) {
		return false
	}
	rel, _ := files.Below(cmp.Or(part.Plugin, site.Project), part.Path)
	folders := "/" + strings.ToLower(path.Dir(rel)) + "/"
	if skill.IsReadme(part.Path) || strings.Contains(folders, "/templates/") || strings.Contains(folders, "/_") {
		return true
	}
	return part.Kind == resolve.Subagent && !resolve.Document(site.View.Read(part.Path)).Front.Found
}

// partCheck returns the check of a command or a subagent. It treats the file as a flat skill, which bundles nothing.
func partCheck(site *resolve.Site, parts []resolve.Part) (*pathCheck, bool) {
	c := &pathCheck{isPart: true}
	for _, part := range parts {
		if part.Kind == resolve.Command || part.Kind == resolve.Subagent {
			c.file = part.Path
			c.plugin = cmp.Or(c.plugin, part.Plugin)
			c.all = finding.AppendNew(c.all, part.Runtime.Name)
		}
	}
	if c.file == "" {
		return nil, false
	}
	c.s = (&resolve.Judged{Path: c.file, Dir: files.Parent(c.file), Flat: true, Site: site, View: site.View}).Open()
	c.doc = c.s.Doc
	return c, true
}

// partLinks checks the Markdown links of a command or a subagent. Its other paths mostly name the user's files.
func (c *pathCheck) partLinks() {
	if !markdown.MayLink(c.doc.Text) {
		return
	}
	for _, ref := range c.doc.Body().References {
		if ref.Form == skill.InLink && !ref.Label {
			c.reference(ref, c.locateLink(ref))
		}
	}
}

// locateLink returns where a link of a part leads. The model is not told where the part is, so an author may also
// write the link from the folder of the plugin or the project.
func (c *pathCheck) locateLink(link skill.Reference) Location {
	found := Locate(c.s, c.file, link)
	if found.Base == "" || found.Kind != files.Missing && !found.WrongCase {
		return found
	}
	for _, base := range ancestors(c.s) {
		if other := Descend(c.s.View, base, slashed(link.Path)); other.Kind != files.Missing && !other.WrongCase {
			return other
		}
	}
	return found
}

// PartLink is a Markdown link of a command or a subagent that leads to a file.
type PartLink struct {
	skill.Reference
	To Target
}

// PartLinks returns the links of a command or a subagent that lead to a file.
func PartLinks(site *resolve.Site, parts []resolve.Part) (links []PartLink) {
	c, ok := partCheck(site, parts)
	if !ok {
		return nil
	}
	for _, ref := range c.doc.Body().References {
		if ref.Form != skill.InLink {
			continue
		}
		if found := c.locateLink(ref); found.Kind == files.Regular {
			links = append(links, PartLink{ref, targetAt(site.View, found, ref.Anchor)})
		}
	}
	return links
}

// mayBeUsersFile reports whether a dead link of a part may mean a file of the project in which the part is used,
// or one that the part writes there.
func (c *pathCheck) mayBeUsersFile(m missingFile) bool {
	rel := path.Clean(slashed(m.ref.Path))
	first, _, hasFolder := strings.Cut(rel, "/")
	switch {
	case !c.isPart || m.ref.Form != skill.InLink || m.found.Base == c.plugin:
		return false
	case first == "..":
		return c.plugin != "" && !files.Within(c.plugin, m.found.Path) // it may be written for a copy in a project
	case hasFolder:
		return !slices.Contains(bundleFolders, first) && !c.s.View.IsFolder(files.Child(c.s.Dir, first))
	default:
		stem := stemOf(rel)
		return !skill.IsMarkdown(rel) || stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) // such as CONTRIBUTING.md
	}
}
