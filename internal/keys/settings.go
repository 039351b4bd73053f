package keys

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// IsStore reports whether a slash-separated path names a file whose only purpose is to store credentials.
func IsStore(file string) bool {
	name, folder := original(file), strings.ToLower(path.Base(path.Dir(file)))
	switch {
	case isSample(name):
		return false
	case folder == ".aws":
		return name == "credentials"
	case folder == ".gnupg" || folder == "private-keys-v1.d":
		return name == "secring.gpg" || path.Ext(name) == ".key"
	}
	names := []string{".env", ".netrc", "_netrc", ".git-credentials", ".pgpass", "pgpass.conf", ".vault-token", ".credentials.json"}
	extensions := []string{".p12", ".pfx", ".jks", ".keystore", ".kdbx"}
	return slices.Contains(names, name) || slices.Contains(extensions, path.Ext(name)) || strings.HasPrefix(name, ".env.")
}

// IsSettingsFile reports whether a file contains a program's settings. In such a file, unlike in a manual or in
// code, a value with the name of a secret is not an example.
func IsSettingsFile(file string) bool {
	name := original(file)
	if isSample(name) {
		return false
	}
	stem := strings.TrimPrefix(strings.TrimSuffix(name, path.Ext(name)), ".")
	isData := slices.Contains([]string{"", ".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".txt"}, path.Ext(name))
	return IsStore(file) || path.Ext(name) == ".env" || strings.HasPrefix(name, ".env") ||
		slices.Contains(settingsNames, name) ||
		isData && slices.Contains(settingsStems, stem)
}

var settingsNames = []string{
	".npmrc", ".yarnrc", ".yarnrc.yml", ".pypirc", ".s3cfg", ".boto", ".my.cnf", ".dev.vars", ".dockercfg", "terraform.tfvars",
}

var settingsStems = []string{
	"mcp", "mcp_config", "mcp-config", "claude_desktop_config", "opencode", "openclaw",
	"settings", "settings.local", "config", "credentials", "secrets", "auth", "token",
}

// original returns the lower-case name of a file, without any ending that marks it as a backup.
func original(file string) string {
	name := strings.Trim(strings.ToLower(path.Base(file)), "#~")
	for _, ending := range []string{"bak", "backup", "old", "orig", "save", "copy"} {
		rest, ok := strings.CutSuffix(name, ending)
		if ok && len(rest) > 1 && strings.ContainsAny(rest[len(rest)-1:], "._- ") {
			return rest[:len(rest)-1]
		}
	}
	return name
}

func isSample(name string) bool { return containsAny(name, "example", "sample", "template") }

// InNamed is like In, but for the text of a file with a slash-separated name. In a settings file it also finds
// short passwords.
func InNamed(name, s string) []Key {
	if IsSettingsFile(name) {
		return merged(append(In(s), passwords(s)...))
	}
	return In(s)
}

var setting = memo.Regexp(`(?i)([\w.-]*(?:key|secret|token|password|passwd|pass|pwd|auth))["']?[ \t]*[=:][ \t]*` +
	`(?:"([^"\r\n]*)"|'([^'\r\n]*)'|([^\s"',;]+))`)

// passwords returns the values in settings that have the name of a secret, however short they are.
func passwords(s string) (found []Key) {
	for at := 0; at < len(s); {
		line, _, _ := strings.Cut(s[at:], "\n")
		if maySetSecret(line) {
			found = appendPasswords(found, s, at, line)
		}
		at += len(line) + 1
	}
	return found
}

// maySetSecret is a quick test that rules out most lines which setting does not match.
func maySetSecret(line string) bool {
	const otherS = "ſ" // it matches s without regard to case, but is already lower case
	return containsAny(strings.ToLower(line), "key", "secret", "token", "pass", "pwd", "auth", otherS)
}

// appendPasswords adds the passwords in the line of s that starts at an offset.
func appendPasswords(found []Key, s string, at int, line string) []Key {
	for _, match := range setting().FindAllStringSubmatchIndex(line, -1) {
		name := line[match[2]:match[3]]
		start, end := at+max(match[4], match[6], match[8]), at+max(match[5], match[7], match[9])
		isSecret := name == "auth" || namesSecret(name)
		value := s[start:end]
		if isSecret && !isPlaceholder(value) && !isPublic(nameBefore(s[:start]), value) {
			found = append(found, Key{Start: start, End: end, What: message.New("secret"), Evidence: Named})
		}
	}
	return found
}
