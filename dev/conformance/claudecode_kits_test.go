package conformance

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// kit is a plugin for Claude Code that is being generated. Members are JSON text, and
// NUM is replaced by its number, which identifies its parts in any ID.
type kit struct {
	manifest, entry map[string]string // a nil manifest was not written
	save            func(manifest string) string
	files, links    map[string]string
	traits          []string
}

// newKit returns a valid plugin with a skill, a command and a subagent.
func newKit() *kit {
	k := &kit{
		manifest: map[string]string{"name": `"kit-NUM"`, "version": `"1.0.0"`, "description": `"A kit."`, "author": `{"name":"Us"}`},
		entry:    map[string]string{"name": `"kit-NUM"`, "source": `"./plugins/kit-NUM"`},
		save:     func(s string) string { return s }, files: map[string]string{}, links: map[string]string{},
	}
	k.part("skills/sort/SKILL.md", "name: sort\nDESCRIPTION")
	k.part("commands/run.md", "DESCRIPTION")
	k.part("agents/helper.md", "name: helper\nDESCRIPTION\ntools: Read")
	return k
}

// part writes a Markdown file. Its description names it, so that the model's request shows whether it arrived.
func (k *kit) part(file, head string) {
	k.files[file] = "---\n" + strings.ReplaceAll(head, "DESCRIPTION", "description: Use when asked for part NUM/"+file+".") + "\n---\nDo it.\n"
}

func object(members map[string]string) string {
	var out []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if members[key] != "" {
			out = append(out, toJSON(key)+": "+members[key])
		}
	}
	return "{" + strings.Join(out, ", ") + "}"
}

// marketplace writes the kits into a project, and returns the members of the file that lists them.
func (p *project) marketplace(kits []*kit) map[string]string {
	var entries []string
	for n, k := range kits {
		number := strings.NewReplacer("NUM", fmt.Sprint(n)).Replace
		dir := path.Join(p.repo, number("plugins/kit-NUM"))
		for file, text := range k.files {
			p.write(number(text), dir, number(file))
		}
		for file, target := range k.links {
			p.links[path.Join(dir, file)] = number(target)
		}
		if k.manifest != nil {
			p.write(number(k.save(object(k.manifest))), dir, ".claude-plugin/plugin.json")
		}
		entries = append(entries, number(object(k.entry)))
	}
	return map[string]string{"name": `"market"`, "description": `"Kits."`, "owner": `{"name":"Us"}`, "plugins": "[\n" + strings.Join(entries, ",\n") + "\n]"}
}

// A trait is one way in which a plugin differs from the plain one.
type trait struct {
	name  string
	apply func(*kit)
}

func (t trait) and(other trait) trait {
	return trait{t.name + ", " + other.name, func(k *kit) { t.apply(k); other.apply(k) }}
}

// each makes a trait of each value.
func each(name string, apply func(k *kit, value string), values ...string) (traits []trait) {
	for _, value := range values {
		traits = append(traits, trait{fmt.Sprintf("%s `%s`", name, value), func(k *kit) { apply(k, value) }})
	}
	return traits
}

// furnish adds the parts that a path in a manifest or an entry may name.
func (k *kit) furnish(value string) {
	for folder, file := range map[string]string{"extra": "extra/file/SKILL.md", "more": "more/try.md", "crew": "crew/checker.md"} {
		if strings.Contains(value, folder) {
			k.part(file, "name: "+folder+"-one\nDESCRIPTION")
		}
	}
	if strings.Contains(value, "own.json") {
		k.files["own.json"] = `{"hooks":{"Stop":` + validHook + "}}"
	}
}

func inManifest(key string, values ...string) []trait {
	return each("manifest "+key, func(k *kit, value string) {
		k.furnish(value)
		if k.manifest != nil {
			k.manifest[key] = value
		}
	}, values...)
}

func inEntry(key string, values ...string) []trait {
	return each("entry "+key, func(k *kit, value string) { k.furnish(value); k.entry[key] = value }, values...)
}

// savedAs takes forms of the manifest's text, in which @ is replaced by its members.
func savedAs(forms ...string) []trait {
	return each("manifest saved as", func(k *kit, form string) {
		k.save = func(s string) string { return strings.Replace(form, "@", s[1:len(s)-1], 1) }
	}, forms...)
}

func withFile(file string, texts ...string) []trait {
	return each(file, func(k *kit, text string) { k.files[file] = text }, texts...)
}

func withPart(file string, heads ...string) []trait {
	return each(file, func(k *kit, head string) { k.part(file, head) }, heads...)
}

func withHook(event string, groups ...string) []trait {
	return each("hooks for "+event, func(k *kit, group string) {
		k.files["hooks/hooks.json"] = `{"hooks":{"` + event + `":` + group + "}}"
	}, groups...)
}

// withLink links to a part that it writes: in the link's target, or below it.
func withLink(link, target, below string) []trait {
	return each("link "+link, func(k *kit, target string) {
		k.links[link] = target
		k.part(path.Join(path.Dir(link), target, below), "name: linked\nDESCRIPTION")
	}, target)
}

const validHook = `[{"hooks":[{"type":"command","command":"true"}]}]`

var (
	noManifest = trait{"no manifest", func(k *kit) { k.manifest = nil }}
	notStrict  = inEntry("strict", "false")[0]
	rootSkill  = trait{"only a root SKILL.md", func(k *kit) {
		delete(k.files, "skills/sort/SKILL.md")
		k.part("SKILL.md", "name: whole\nDESCRIPTION")
	}}
	badHooks = []string{
		`[{"type":"command","command":"true"}]`, `[{"hooks":[{"command":"true"}]}]`, `[{"hooks":[{"type":"command"}]}]`,
		`[{"hooks":[{"type":"command","command":"true","timeout":"5"}]}]`, `[{"matcher":["Bash"],"hooks":[{"type":"command","command":"true"}]}]`,
		`[{"hooks":[{"type":"script","command":"true"}]}]`, `{"hooks":[{"type":"command","command":"true"}]}`,
	}
)

// validTraits are what an author may do on purpose.
var validTraits = slices.Concat(
	[]trait{noManifest, rootSkill, noManifest.and(notStrict).and(inEntry("skills", `["./extra"]`)[0])},
	savedAs("\ufeff{@}", "{\r\n@\r\n}\r\n"),
	inManifest("skills", `"./skills/"`, `"./extra"`, `["./extra/file"]`, `["./skills/sort", "./extra/"]`, `[]`),
	inManifest("commands", `"./commands"`, `["./commands/run.md", "./more/try.md"]`, `["./commands/", "./more"]`,
		`{"run":{"source":"./commands/run.md"},"say":{"content":"Say it.","description":"Says it."}}`),
	inManifest("agents", `"./agents/helper.md"`, `["./agents/helper.md", "./crew/checker.md"]`),
	inManifest("hooks", `"./own.json"`, `{"PreToolUse":`+validHook+"}"),
	inManifest("keywords", `["mail"]`), inManifest("homepage", `"https://example.com"`), inManifest("dependencies", `[]`),
	inManifest("userConfig", `{"team":{"type":"string","title":"Team","description":"Yours."}}`),
	inManifest("mcpServers", `{"tool":{"command":"true"}}`),
	inEntry("skills", `["./extra"]`, `"./extra/file"`), inEntry("commands", `["./more/try.md"]`), inEntry("agents", `["./crew/checker.md"]`),
	inEntry("source", `"./plugins/kit-NUM/"`), inEntry("category", `"work"`), inEntry("strict", "true"), inEntry("hooks", `{"Stop":`+validHook+"}"),
	withHook("PreToolUse", validHook, `[{"matcher":"Read|Bash","hooks":[{"type":"prompt","prompt":"Is it safe?"}]}]`), withHook("PostToolUse", validHook),
	withPart("skills/other/SKILL.md", "name: other\nDESCRIPTION\nuser-invocable: false", "name: other\ndescription: By hand.\ndisable-model-invocation: true"),
	withPart("commands/git/push.md", "DESCRIPTION", "DESCRIPTION\nargument-hint: \"[branch]\"", "description: By hand.\ndisable-model-invocation: true"),
	withPart("agents/team/lead.md", "name: lead\nDESCRIPTION"),
	withPart("agents/second.md", "name: reviewer\nDESCRIPTION\ntools: [Read, Bash]", "name: second\nDESCRIPTION\ntools: Read, Edit\nmodel: inherit",
		"name: second\nDESCRIPTION\ndisallowedTools: Write", "name: second\nDESCRIPTION\nskills: [sort]",
		"name: second\ndescription: |\n  Reviews.\n  <example>Now.</example>"),
	withLink("skills/linked", "../store/linked", "SKILL.md"),
)

// brokenTraits are mistakes, whether or not the program tolerates them.
var brokenTraits = slices.Concat(
	savedAs("// ours\n{@}", "{@,}", "{@", "[{@}]", ""),
	inManifest("name", "", `""`, `"my kit-NUM"`, `"us:kit-NUM"`, `"us/kit-NUM"`, `"kit-NUM@us"`, `"My_kit-NUM"`, `"other-NUM"`, `"claude-kit-NUM"`, `7`),
	inManifest("version", `1`, `null`), inManifest("author", `"Us"`), inManifest("description", `["A kit."]`), inManifest("keywords", `"mail"`),
	inManifest("repository", `{"type":"git","url":"https://example.com/kit"}`), inManifest("homepage", `"example.com"`), inManifest("skils", `"./extra"`),
	inManifest("skills", `"extra"`, `"./gone"`, `["./extra", "./gone"]`, `"./extra/*"`, `"./extra/file/SKILL.md"`,
		`"./../kit-NUM/extra"`, `"../extra"`, `"/extra"`, `null`, `[{"path":"./extra"}]`),
	inManifest("commands", `"./more"`, `"more"`, `[]`, `["./gone.md"]`, `["./commands/*.md"]`, `{"run":"./commands/run.md"}`),
	inManifest("agents", `"./agents"`, `["./crew/"]`, `"./crew/checker.md"`, `"agents/helper.md"`, `[]`, `["./agents/helper.md", "./gone.md"]`),
	inManifest("hooks", `"./hooks"`, `"own.json"`, `"./gone.json"`, `{"PreToolUse":`+badHooks[1]+"}",
		`{"Stop":`+badHooks[1]+"}", `{"hooks":{"PreToolUse":`+validHook+"}}"),
	inManifest("mcpServers", `{"tool":{"args":[]}}`, `"./gone.json"`), inManifest("lspServers", `{"go":{"command":"true"}}`),
	inManifest("dependencies", `["absent"]`, `{"absent":"1"}`), inManifest("userConfig", `{"team":{"description":"Yours."}}`),
	inEntry("name", `"my kit-NUM"`, `"entry-NUM"`), inEntry("author", `"Us"`), inEntry("version", `1`, `"2.0.0"`), inEntry("tags", `"work"`),
	inEntry("source", "", `"plugins/kit-NUM"`, `"./plugins/gone-NUM"`, `"./plugins/../plugins/kit-NUM"`, `{"source":"local","path":"./plugins/kit-NUM"}`),
	inEntry("skills", `["extra"]`, `["./gone"]`), inEntry("agents", `["./crew"]`), inEntry("commands", `"more"`), inEntry("hooks", `"./own.json"`),
	[]trait{notStrict.and(inEntry("skills", `["./skills/sort"]`)[0])},
	withHook("PreToolUse", badHooks...), withHook("PermissionRequest", badHooks[1]),
	withHook("PostToolUse", badHooks[:4]...), withHook("preToolUse", validHook),
	withHook("PreToolUse", `[{"matcher":"bash","hooks":[{"type":"command","command":"true"}]}]`,
		`[{"hooks":[{"type":"command","command":"\"${CLAUDE_PLUGIN_ROOT}/gone.sh\""}]}]`),
	withFile("hooks/hooks.json", `{"hooks":{"PreToolUse":`+validHook+"},}", `{"PreToolUse":`+validHook+"}",
		`{"Stop":`+validHook+"}", `{"hooks":[{"type":"command","command":"true"}]}`),
	withFile(".mcp.json", "{"),
	withPart(".claude-plugin/skills/inside/SKILL.md", "name: inside\nDESCRIPTION"), withPart("skills/group/deep/SKILL.md", "name: deep\nDESCRIPTION"),
	withPart("skills/SKILL.md", "name: top\nDESCRIPTION"), withPart("SKILL.md", "name: whole\nDESCRIPTION"),
	withPart("skills/flat.md", "name: flat\nDESCRIPTION"),
	withPart("skills/other/SKILL.md", "name: unlike\nDESCRIPTION", "name: other\nDESCRIPTION\n<example>\nNow.\n</example>"),
	withPart("commands/sort.md", "DESCRIPTION"), withPart("commands/go.md", "name: start\nDESCRIPTION", "DESCRIPTION\nallowed-tools: [Read\nmodel"),
	withFile("commands/README.md", "# Commands\n"), withFile("commands/bare.md", "Do it.\n"), withFile("agents/README.md", "# Subagents\n"),
	withPart("agents/second.md", "DESCRIPTION", "name: second", "name: helper\nDESCRIPTION",
		"name: us:second\nDESCRIPTION", "name: second\nwhen_to_use: When asked.",
		"name: second\nDESCRIPTION\n<example>\nuser: Now.\n</example>\ntools: Read", "name: second\ndescription: Use when: asked",
		"name: second\nDESCRIPTION\ntools: read, bash",
		"name: second\nDESCRIPTION\ntools: []", "name: second\nDESCRIPTION\nallowed-tools: Read",
		"name: second\nDESCRIPTION\npermissionMode: plan", "name: second\nDESCRIPTION\nskills: [gone]"),
	withLink("agents/linked.md", "../store/agent.md", ""), withLink("commands/linked.md", "../store/command.md", ""),
)

func kitWith(traits ...trait) *kit {
	k := newKit()
	for _, t := range traits {
		t.apply(k)
		k.traits = append(k.traits, t.name)
	}
	return k
}

// randomKits mixes up to three valid traits and two broken ones in each plugin.
func randomKits(d dice, count int) (kits []*kit) {
	for range count {
		var traits []trait
		for range d.IntN(4) {
			traits = append(traits, validTraits[d.IntN(len(validTraits))])
		}
		for range d.IntN(3) {
			traits = append(traits, brokenTraits[d.IntN(len(brokenTraits))])
		}
		kits = append(kits, kitWith(traits...))
	}
	return kits
}

// skillsAsCommands returns plugins that have a skill's folder, with files next to and below its SKILL.md, where commands are read.
func skillsAsCommands() (kits []*kit) {
	folder := func(dir string) trait {
		return trait{"a skill in " + dir, func(k *kit) {
			k.part(dir+"/SKILL.md", "name: ship\nDESCRIPTION")
			k.part(dir+"/beside.md", "DESCRIPTION")
			k.part(dir+"/steps/pack.md", "DESCRIPTION")
			k.part(dir+"/inner/SKILL.md", "name: inner\nDESCRIPTION")
			k.files[dir+"/references/rules.md"] = "# Rules\n"
		}}
	}
	for _, listed := range inManifest("commands", `["./skills/ship/"]`, `"./skills"`) {
		kits = append(kits, kitWith(folder("skills/ship"), listed))
	}
	return append(kits, kitWith(folder("commands/ship")), kitWith(folder("commands")),
		kitWith(folder("flows/ship"), inManifest("commands", `["./flows/ship"]`)[0]),
		kitWith(folder("skills/ship"), inManifest("commands", `["./skills/ship/"]`)[0], inManifest("skills", `["./skills/sort/"]`)[0]))
}

// oddMarketplace changes the marketplace itself, and returns the text of its file.
func oddMarketplace(d dice, p *project, members map[string]string) string {
	switch d.IntN(6) {
	case 0:
		members["name"] = d.pick("", `"my market"`, `"inline"`, `"agent-skills"`, `"claude-plugins-official"`, `"My_market"`, `"anthropic-plugins"`)
	case 1:
		members[d.pick("owner", "version", "metadata", "description")] = d.pick("", `"Us"`, "1", "{}")
	case 2:
		return strings.Replace(d.pick("\ufeff{@}", "// ours\n{@}", "{@,}"), "@", strings.Trim(object(members), "{}"), 1)
	case 3:
		members["metadata"] = `{"pluginRoot":"./plugins"}`
		members["plugins"] = strings.Replace(members["plugins"], `"./plugins/kit-0"`, d.pick(`"kit-0"`, `"./kit-0"`), 1)
	default: // the repository is a plugin too, or several
		for _, name := range []string{"one", "two"} {
			p.write("---\nname: "+name+"\ndescription: Is at the root.\n---\n", p.repo, "skills", name, "SKILL.md")
		}
		for _, name := range []string{`"kit-2"`, d.pick(`"kit-3"`, `"kit-2"`)} {
			entry := map[string]string{"name": name, "source": d.pick(`"./"`, `"."`), "strict": d.pick("", "false"),
				"skills": d.pick("", `["./skills/one"]`, `["./skills/two", "./gone"]`, `["./gone"]`)}
			members["plugins"] = strings.TrimSuffix(members["plugins"], "\n]") + ",\n" + object(entry) + "\n]"
		}
	}
	return object(members)
}
