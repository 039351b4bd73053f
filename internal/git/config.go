package git

import (
	"errors"
	"slices"
	"strings"

	"skillsp/internal/message"
)

// config is the last value of each setting, by its name as git lists it, such as "core.filemode".
type config map[string]string

func (c config) isOn(key string) bool { return isTrue(c[key]) }

// isOff reports whether a setting that is on by default was turned off.
func (c config) isOff(key string) bool {
	value, set := c[key]
	return set && !isTrue(value)
}

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
}

// isPartial reports whether a clone gets some of its objects only when it needs them.
func (c config) isPartial() bool {
	for key, value := range c {
		if key == "extensions.partialclone" || strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".promisor") && isTrue(value) {
			return true
		}
	}
	return false
}

func (r *Repository) readConfig() error {
	// git config silently skips the settings of a repository whose format is too new. git rev-parse fails instead.
	if r.Dir != "" {
		if _, err := r.output("rev-parse", "--git-dir"); err != nil {
			return message.Errorf("the repository in %s cannot be read: %w", r.Top, err)
		}
	}
	err := r.each(func(record string) error {
		key, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		r.config[key] = value
		return nil
	}, "config", "--list", "-z")
	if err != nil && !errors.Is(err, errNoGit) { // where there is neither a repository nor git, nothing is configured
		return message.Errorf("git's configuration cannot be read: %w", err)
	}
	return nil
}
