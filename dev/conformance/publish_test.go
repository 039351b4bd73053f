package conformance

import (
	"bytes"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/cli"
	"skillsp/resolve"
)

func skillsp(t *testing.T, dir string, args ...string) {
	t.Helper()
	var out bytes.Buffer
	if cli.Run(args, cli.Process{Dir: dir, Host: resolve.Host{NoHome: true}, Stdout: &out, Stderr: &out}) != 0 {
		t.Fatalf("skillsp %v:\n%s", args, &out)
	}
}

func (in *installation) expectListed(t *testing.T, p *project, root, id, description string) {
	t.Helper()
	got := in.answer(t, p, root).Skills
	if !slices.ContainsFunc(got, func(s skill) bool {
		return s.ID == id && s.Entry != "" && strings.Contains(s.Description+s.Entry, description)
	}) {
		t.Fatalf("want %s listed with %q, got %s", id, description, toJSON(got))
	}
}

func (in *installation) listsANewSkill(t *testing.T) {
	const description = "Sorts mail: żółć 邮件 #1. Use when asked to tidy."
	p := newProject("new", "project")
	root := p.create(t, in.program)
	skillsp(t, filepath.Join(root, p.repo), "new", "fresh", "--runtime", in.runtime, "--description", description)
	in.expectListed(t, p, root, "fresh", description)
}

// The sandbox has a network of its own, so the port is free.
const siteAddress = "127.0.0.1:4598"

// serveSite serves the folder "site" within the sandbox.
func (s *sandbox) serveSite() {
	listener, err := net.Listen("tcp", siteAddress)
	check(s.t, err)
	go func() { _ = http.Serve(listener, http.FileServer(http.Dir(filepath.Join(s.Root, "site")))) }()
}

func (in *installation) followsACatalog(t *testing.T) {
	p := newProject("catalog", "project")
	p.write(`{"skills": ["http://`+siteAddress+`/"]}`, p.repo, "opencode.json")
	p.write("---\ndescription: First draft.\n---\n[a](docs/my%20规则.md)\n", "site/mail/SKILL.md")
	p.write("Rules.\n", "site/mail/docs/my 规则.md")
	root := p.create(t, in.program)
	skillsp(t, root, "catalog", "site")
	in.expectListed(t, p, root, "mail", "First draft.")
	if cached, _ := filepath.Glob(filepath.Join(root, home, ".cache/opencode/skills/*/mail/docs/my 规则.md")); len(cached) != 1 {
		t.Errorf("the bundled file is cached as %q", cached)
	}

	check(t, os.WriteFile(filepath.Join(root, "site/mail/SKILL.md"), []byte("---\ndescription: Second draft.\n---\n"), 0o600))
	in.expectListed(t, p, root, "mail", "First draft.")
	skillsp(t, root, "catalog", "site")
	in.expectListed(t, p, root, "mail", "Second draft.")
}
