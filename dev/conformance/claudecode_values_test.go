package conformance

import (
	"slices"
	"strings"
)

// memberOf makes a trait of each further member of a valid value. In the form, @ is replaced by the member.
func memberOf(key, form string, members ...string) (traits []trait) {
	for _, member := range members {
		traits = append(traits, inManifest(key, strings.Replace(form, "@", member, 1))...)
	}
	return traits
}

const (
	languageServer = `{"go":{"command":"true","extensionToLanguage":{".go":"go"},@}}`
	monitor        = `{"name":"log","command":"true","description":"New lines."}`
	monitorWith    = `{"monitors":[{"name":"log","command":"true","description":"New lines.",@}]}`
	textOption     = `{"team":{"type":"string","title":"Team","description":"Yours.",@}}`
	numberOption   = `{"size":{"type":"number","title":"Size","description":"Yours.",@}}`
)

// valueTraits are language servers, monitors and options, valid or not.
var valueTraits = slices.Concat(
	memberOf("lspServers", languageServer,
		`"args":["serve"],"transport":"stdio","env":{"A":"b"},"initializationOptions":{},"settings":{},"workspaceFolder":"."`,
		`"startupTimeout":5000,"shutdownTimeout":5000,"restartOnCrash":false,"maxRestarts":0,"diagnostics":false`,
		`"rootMarkers":["go.mod"]`, `"description":"Go."`, `"arg":[]`, `"requestTimeout":5000`, `"args":"serve"`, `"args":[1]`, `"args":[""]`, `"args":null`,
		`"transport":"socket"`, `"transport":"tcp"`, `"env":{"A":1}`, `"env":[]`, `"settings":7`, `"initializationOptions":null`,
		`"workspaceFolder":1`, `"startupTimeout":"5"`, `"startupTimeout":0`, `"shutdownTimeout":1.5`, `"maxRestarts":-1`,
		`"requestTimeout":0`, `"filetypes":["go"]`, `"cwd":"."`, `"name":"go"`, `"timeout":5`, `"disabled":true`, `"port":1`, `"loggingConfig":{}`,
		`"languages":["go"]`, `"rootPatterns":["go.mod"]`, `"restartOnCrash":"no"`, `"diagnostics":{}`),
	inManifest("lspServers", `{"go":{"command":"true serve","extensionToLanguage":{".go":"go"}}}`,
		`{"go":{"command":"/my tools/gopls","extensionToLanguage":{".go":"go"}}}`,
		`{"go":{"command":"${CLAUDE_PLUGIN_ROOT}/my tools/gopls","extensionToLanguage":{".go":"go"}}}`,
		`{"go":{"command":"true","extensionToLanguage":{"go":"go"}}}`, `{"go":{"command":"true","extensionToLanguage":{".":"go"}}}`,
		`{"go":{"command":"true","extensionToLanguage":{".go":""}}}`,
		`{"go":{"command":"true","extensionToLanguage":{}}}`, `[{"go":{"command":"true","extensionToLanguage":{".go":"go"},"own":1}}]`),
	inEntry("lspServers", `{"go":{"command":"true","extensionToLanguage":{".go":"go"},"own":1}}`),
	withFile(".lsp.json", `{"go":{"command":"true","extensionToLanguage":{".go":"go"},"own":1}}`),

	memberOf("experimental", monitorWith, `"when":"always"`, `"when":"on-skill-invoke:sort"`, `"when":"on-skill-invoke:"`, `"when":"later"`,
		`"when":1`, `"own":1`),
	inManifest("experimental", `{"monitors":[`+monitor+`]}`, `{"monitors":[`+monitor+`,`+monitor+`]}`, `{"monitors":`+monitor+`}`,
		`{"monitors":[{"name":"log","command":"true"}]}`, `{"monitors":[{"name":"log","description":"New."}]}`,
		`{"monitors":[{"command":"true","description":"New."}]}`, `{"monitors":[{"name":"log","command":"true","description":""}]}`,
		`{"monitors":[]}`, `{"monitors":"./gone.json"}`, `{"monitors":"gone.json"}`, `{"monitors":"./gone"}`, `{"monitors":["./gone.json"]}`,
		`{"monitors":null}`, `{"themes":"./gone"}`, `{"themes":"gone"}`, `{"own":1}`, `true`),
	inManifest("monitors", `[`+monitor+`]`, `[{"name":"log","command":"true"}]`, `["./gone.json"]`),
	inEntry("experimental", `{"monitors":[`+monitor+`]}`, `{"monitors":[{"name":"log","command":"true"}]}`, `true`),
	withFile("monitors/monitors.json", `[{"name":"log","command":"true"}]`),

	memberOf("userConfig", textOption, `"options":["a","b"],"default":"a"`, `"options":["a","b"],"default":"c"`, `"options":["a","b"],"default":"A"`,
		`"options":["a","b"]`, `"options":["a","b"],"required":true`, `"options":["a","b"],"default":""`, `"options":[],"required":true`,
		`"options":["a","a"],"default":"a"`, `"options":["a","A"],"default":"a"`, `"options":["a",""],"default":"a"`, `"options":["a"," b"],"default":"a"`,
		`"options":["a",1],"default":"a"`, `"options":"a","default":"a"`, `"options":["a"],"default":["a"]`,
		`"options":["a","`+strings.Repeat("b", 64)+`"],"default":"a"`, `"options":["a","`+strings.Repeat("b", 65)+`"],"default":"a"`,
		`"options":["a"],"default":"a","multiple":true`, `"options":["a"],"default":"a","sensitive":true`, `"options":["a"],"default":"a","sensitive":false`,
		`"options":["a","b\u200b"],"default":"a"`, `"options":["a","中 文"],"default":"中 文"`, `"default":1`, `"default":["a"]`, `"default":[1]`, `"default":null`, `"default":{}`, `"required":"yes"`, `"multiple":1`, `"sensitive":"no"`, `"enum":["a"]`),
	memberOf("userConfig", numberOption, `"min":1,"max":5,"default":9`, `"min":"1"`, `"options":["1"],"default":"1"`),
	inManifest("userConfig", `{"team":{"type":"string","title":"","description":""}}`),
	inEntry("userConfig", `{"team":{"type":"string","title":"Team","description":"Yours.","options":["a"],"default":"b"}}`),
)

var skillsAsSource = inEntry("source", `"./plugins/kit-NUM/skills"`)[0]

// unreadTraits put a part where the program may not look for it.
var unreadTraits = slices.Concat(
	withPart("agent/second.md", "name: second\nDESCRIPTION"), withPart("command/go.md", "DESCRIPTION"),
	withPart("skill/other/SKILL.md", "name: other\nDESCRIPTION"), withPart("skills/other/SKILLS.md", "name: other\nDESCRIPTION"),
	withPart(".claude-plugin/agents/second.md", "name: second\nDESCRIPTION"), withPart(".claude-plugin/commands/go.md", "DESCRIPTION"),
	// If this file were read, the plugin would not load.
	withFile("hooks/hook.json", `{"hooks":{"PreToolUse":`+badHooks[1]+"}}"),
	[]trait{
		noManifest.and(withFile("plugin.json", `{"name":"other-NUM"}`)[0]),
		inEntry("source", `"./plugins"`)[0],
		noManifest.and(skillsAsSource), noManifest.and(skillsAsSource).and(inEntry("skills", `"./"`)[0]),
	},
)

// singleTraitKits gives each of those traits to one plugin.
func singleTraitKits() (kits []*kit) {
	for _, one := range slices.Concat(valueTraits, unreadTraits) {
		kits = append(kits, kitWith(one))
	}
	return kits
}
