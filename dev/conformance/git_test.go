package conformance

import (
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
)

// commit commits all that the repository does not ignore.
func commit(s *sandbox) {
	s.run("git", "init", "--quiet")
	s.run("git", "add", "--all")
	s.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Kits")
}

// serveFromGit commits the repository, and returns its URL on loopback.
func serveFromGit(s *sandbox) string {
	commit(s)
	git, err := exec.LookPath("git")
	check(s.t, err)
	server := httptest.NewServer(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + s.Root, "GIT_HTTP_EXPORT_ALL=1"}})
	s.t.Cleanup(server.Close)
	return server.URL + "/" + filepath.Base(s.Dir) + "/.git"
}
