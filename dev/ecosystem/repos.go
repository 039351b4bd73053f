package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// repo is one repository on disk. Its name and commit identify its labels.
type repo struct{ name, commit, dir string }

// noCommit is used as the commit of a folder that is not a clone.
const noCommit = "-"

// repositories returns those that --repos names, and fetches the missing ones.
func (o *options) repositories(ctx context.Context) ([]repo, error) {
	var all []repo
	for _, source := range o.repos {
		info, err := os.Stat(source)
		if err != nil {
			return nil, err
		}
		var more []repo
		if info.IsDir() {
			more, err = reposInFolder(ctx, source)
		} else {
			more, err = reposInList(ctx, source, o.cache)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	if len(all) == 0 {
		return nil, errors.New("--repos names no repository")
	}
	return all, nil
}

func reposInFolder(ctx context.Context, folder string) ([]repo, error) {
	entries, err := os.ReadDir(folder)
	var repos []repo
	for _, entry := range entries {
		r := repo{name: entry.Name(), commit: noCommit, dir: filepath.Join(folder, entry.Name())}
		if info, err := os.Stat(r.dir); err != nil || !info.IsDir() || strings.HasPrefix(r.name, ".") {
			continue
		}
		if commit, err := git(ctx, r.dir, "--git-dir=.git", "rev-parse", "--verify", "HEAD"); err == nil {
			r.commit = commit
		}
		if url, err := git(ctx, r.dir, "--git-dir=.git", "config", "--local", "remote.origin.url"); err == nil {
			r.name = nameOf(url)
		}
		repos = append(repos, r)
	}
	return repos, err
}

var fullCommit = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

func reposInList(ctx context.Context, list, cache string) ([]repo, error) {
	var repos []repo
	err := eachLine(list, func(line string) error {
		line, _, _ = strings.Cut(line, " #")
		words := strings.Fields(line)
		if len(words) != 2 || !fullCommit.MatchString(words[1]) {
			return errors.New("want a git URL and a whole commit ID")
		}
		r := repo{name: nameOf(words[0]), commit: words[1]}
		r.dir = filepath.Join(cache, r.commit, path.Base(r.name))
		repos = append(repos, r)
		return fetch(ctx, words[0], r)
	})
	return repos, err
}

// nameOf returns the last two parts of a git URL: the owner and the name.
func nameOf(url string) string {
	url = strings.NewReplacer(":", "/", `\`, "/").Replace(url)
	url = strings.TrimSuffix(path.Clean("/"+url), ".git")
	return path.Join(path.Base(path.Dir(url)), path.Base(url))
}

// fetch checks out a repository's commit, unless it is there. A fetch that fails leaves nothing.
func fetch(ctx context.Context, url string, r repo) error {
	if _, err := os.Stat(r.dir); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(r.dir), 0o750); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(r.dir), "partial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	for _, args := range [][]string{
		{"init", "--quiet", "--template="},
		{"config", "remote.origin.url", url}, // a README's commands are compared with it
		{"fetch", "--quiet", "--depth=1", "--no-auto-gc", "--", url, r.commit},
		{"-c", "core.autocrlf=false", "checkout", "--quiet", "--detach", r.commit},
	} {
		if _, err := git(ctx, partial, args...); err != nil {
			return err
		}
	}
	return os.Rename(partial, r.dir)
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
