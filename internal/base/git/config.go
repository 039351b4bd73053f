package git

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/gcfg"

	"skillsp/internal/base/files"
	"skillsp/internal/base/glob"
)

// maxConfigFiles ends a circle of includes.
const maxConfigFiles = 100

// config is the settings that this package asks for.
type config struct {
	values map[string]string // the last one for each "section.key", in lower case
	urls   []string          // of the remotes
	files  int
}

func (c *config) isOn(key string) bool { return isTrue(c.values[key]) }

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
}

func (r *Repository) readConfig() error {
	env := r.user.Env
	paths := []string{r.userFile("config"), under(r.home(), ".gitconfig")}
	if path, ok := env["GIT_CONFIG_GLOBAL"]; ok {
		paths = []string{path}
	}
	if !isTrue(env["GIT_CONFIG_NOSYSTEM"]) {
		paths = slices.Insert(paths, 0, cmp.Or(env["GIT_CONFIG_SYSTEM"], under(r.user.Root, "etc", "gitconfig")))
	}
	// An include may depend on a remote that is named after it, so there are two rounds.
	for range 2 {
		r.config = config{values: map[string]string{}, urls: r.config.urls}
		for _, path := range append(paths, under(r.CommonDir, "config")) {
			if err := r.include(path); err != nil {
				return err
			}
		}
	}
	if r.config.isOn("extensions.worktreeconfig") {
		if err := r.include(under(r.Dir, "config.worktree")); err != nil {
			return err
		}
	}
	count, _ := strconv.Atoi(env["GIT_CONFIG_COUNT"])
	for i := range min(count, len(env)) {
		r.config.values[strings.ToLower(env["GIT_CONFIG_KEY_"+strconv.Itoa(i)])] = env["GIT_CONFIG_VALUE_"+strconv.Itoa(i)]
	}
	return nil
}

var sectionHeader = regexp.MustCompile(`(?m)^[ \t]*\[([\w.-]+)(?:[ \t]+"(?:[^"\\\n]|\\.)*")?\]`)

// neededSections drops all other sections, in which the library would refuse
// forms that git takes, such as [branch.main] or a name in Latin-1.
func neededSections(src string) string {
	var out strings.Builder
	headers := append(sectionHeader.FindAllStringSubmatchIndex(src, -1), []int{len(src)})
	for i, at := range headers[:len(headers)-1] {
		if slices.Contains([]string{"core", "extensions", "include", "includeif", "index", "remote"}, strings.ToLower(src[at[2]:at[3]])) {
			out.WriteString(src[at[0]:at[1]] + "\n" + src[at[1]:headers[i+1][0]] + "\n")
		}
	}
	return out.String()
}

// include reads one file of the configuration, and those that it includes.
func (r *Repository) include(path string) (err error) {
	if r.config.files++; r.config.files > maxConfigFiles {
		return fmt.Errorf("git's configuration includes more than %d files, or itself, at %s", maxConfigFiles, path)
	}
	src, err := r.read(path)
	if err != nil {
		return err
	}
	settings, ok := parseConfig(neededSections(src))
	if !ok {
		return fmt.Errorf("%s is not a git configuration that skillsp can read", path)
	}
	dir := files.Parent(r.absolute(r.Top, path))
	for _, s := range settings {
		switch {
		case s.key == "include.path", s.key == "includeif.path" && r.holds(s.subsection, dir):
			if err := r.include(r.absolute(dir, s.value)); err != nil {
				return err
			}
		case s.key == "remote.url":
			r.config.urls = append(r.config.urls, s.value)
		case s.subsection == "":
			r.config.values[s.key] = s.value
		}
	}
	return nil
}

type setting struct{ key, subsection, value string }

func parseConfig(src string) (settings []setting, ok bool) {
	defer func() { _ = recover() }() // the library panics on some escapes
	err := gcfg.ReadWithCallback(strings.NewReader(src), func(section, subsection, key, value string, bare bool) error {
		if bare {
			value = "true"
		}
		settings = append(settings, setting{strings.ToLower(section + "." + key), subsection, value})
		return nil
	})
	return settings, err == nil
}

// holds judges the condition of an includeIf in a file that lies in dir.
func (r *Repository) holds(condition, dir string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	switch kind {
	case "gitdir", "gitdir/i":
		if rest, ok := strings.CutPrefix(pattern, "~/"); ok && r.home() != "" {
			pattern = filepath.ToSlash(r.view.Real(filepath.Clean(r.home()))) + "/" + rest
		} else if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = filepath.ToSlash(r.view.Real(dir)) + "/" + rest
		} else if !filepath.IsAbs(pattern) {
			pattern = "**/" + pattern
		}
		return r.Dir != "" && glob.NewWildcard(pattern, kind == "gitdir/i").Matches(filepath.ToSlash(r.Dir))
	case "onbranch":
		head, _ := r.read(under(r.Dir, "HEAD"))
		branch, ok := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/")
		return ok && glob.NewWildcard(pattern, false).Matches(branch)
	case "hasconfig":
		pattern, ok := strings.CutPrefix(condition, "hasconfig:remote.*.url:")
		return ok && slices.ContainsFunc(r.config.urls, glob.NewWildcard(pattern, false).Matches)
	}
	return false
}
