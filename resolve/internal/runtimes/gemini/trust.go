package gemini

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

func (p *policy) steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	reload := driver.Step{Name: driver.ReloadStep, Text: message.New("an edit needs /skills reload, or a restart")}
	if slices.Contains(p.extensions, d.Source.Dir) {
		reload.Text = message.New("an edit needs a restart, because the skill is an extension's")
	}
	if d.Source.Layer != driver.ProjectLayer {
		return []driver.Step{reload}
	}
	return []driver.Step{p.trust(d.Setup), reload}
}

// trust says whether the launch folder's skills and settings count.
func (p *policy) trust(s *driver.Setup) driver.Step {
	const variable, restricted = "GEMINI_CLI_TRUST_WORKSPACE", "GEMINI_RESTRICTED_MODE"
	trusted := func(by driver.Place) driver.Step {
		return driver.Step{Name: driver.TrustStep, Text: message.New("the folder is trusted by %s", s.Cite(by))}
	}
	untrusted := func(why, advice message.Message) driver.Step {
		return driver.Step{
			Name: driver.TrustStep, Text: message.New("the folder is not trusted, so none of its skills loads: %s", why), Advice: advice,
		}
	}
	path := cmp.Or(s.HomeFromEnv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), driver.Under(homeDir(s), ".gemini", "trustedFolders.json"))
	switch {
	case s.Getenv(restricted) == "true":
		return untrusted(message.New("%s is true", restricted), message.New("Unset %s.", restricted))
	case s.Getenv(variable) == "false":
		return untrusted(message.New("%s is false", variable), message.New("Unset %s.", variable))
	case s.Getenv(variable) == "true":
		return trusted(driver.Place{Label: message.Verbatim(variable)})
	case p.trustsAll != nil:
		return trusted(*p.trustsAll)
	case path == "":
		return driver.Step{Name: driver.TrustStep, Text: message.New("not known, because the home folder is not read")}
	}
	advice := message.New("Trust the folder with /permissions in an interactive run.")
	store := settings.Manifest(s, path)
	if s.View.IsFile(path) && (!store.Root.Is(tree.Map) || len(jsonWithComments.Parse(store.Src).Problems) > 0) {
		return driver.Step{
			Name: driver.TrustStep, Text: message.New("%s is not a valid JSON map, which stops the runtime from starting", s.PathOf(path)),
			Advice: message.New("Fix %s.", s.PathOf(path)),
		}
	}
	rule, ok := trustRule(store)
	switch {
	case !ok:
		return untrusted(message.New("no entry in %s covers it", s.PathOf(path)), advice)
	case rule.Value.Text == "TRUST_FOLDER" || rule.Value.Text == "TRUST_PARENT":
		return trusted(store.At(rule.Span()))
	default:
		return untrusted(message.New("%s covers it", s.Cite(store.At(rule.Span()))), advice)
	}
}

// trustRule returns the longest entry that covers the launch folder.
func trustRule(store settings.File) (longest tree.Pair, ok bool) {
	for _, rule := range store.Root.Entries() {
		dir := store.Absolute(rule.Key.Text)
		if rule.Value.Text == "TRUST_PARENT" {
			dir = filepath.Dir(dir)
		}
		if files.Within(store.View.Real(dir), store.View.Real(store.Launch)) && (!ok || len(rule.Key.Text) > len(longest.Key.Text)) {
			longest, ok = rule, true
		}
	}
	return longest, ok
}
