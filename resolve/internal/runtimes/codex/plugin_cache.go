package codex

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/precedence"
)

// An install copies a plugin to plugins/cache/MARKETPLACE/PLUGIN/VERSION, and adds it to config.toml.

// migratedFolder is where an install puts the skills that it makes of a plugin's commands.
const migratedFolder = ".codex-plugin/migrated-command-skills"

// accountMarketplaces load only for a user who is signed in, and the account decides which of their plugins do.
var accountMarketplaces = []string{"openai-curated", "openai-curated-remote"}

func cacheDir(s *driver.Setup) string { return driver.Under(homeDir(s), "plugins", "cache") }

// addInstalledPlugins adds the copy of each plugin that a config.toml names.
func (c configFiles) addInstalledPlugins() {
	rank := c.NextRank()
	featureAt, feature := c.value("features", "plugins")
	switches := c.pluginSwitches()
	for _, key := range slices.Sorted(maps.Keys(switches)) {
		name, market, _ := strings.Cut(key, "@")
		if !isWord(name, "_-.") || name[0] == '.' || !isWord(market, "_-") || slices.Contains(accountMarketplaces, market) {
			continue
		}
		dir := activeCopy(c.Setup, driver.Under(cacheDir(c.Setup), market, name))
		if dir == "" {
			continue
		}
		for _, src := range pluginFormat.Copy(c.Setup, dir).Install(name, switches[key]) {
			src.Rank = rank
			if feature.IsBool(false) {
				src.Exclusion = &driver.Exclusion{Verb: message.New("turns all plugins off"), By: featureAt}
			}
		}
	}
}

// pluginSwitches returns the setting of each PLUGIN@MARKETPLACE. A table without the key enabled turns it on.
func (c configFiles) pluginSwitches() map[string]plugins.Switch {
	switches := map[string]plugins.Switch{}
	for _, f := range c.layers {
		for _, pair := range f.Root.Get("plugins").Entries() {
			_, known := switches[pair.Key.Text]
			if enabled := pair.Value.Get("enabled"); enabled.IsBool(false) {
				switches[pair.Key.Text] = plugins.Switch{At: f.Setting(pair.Value, "enabled")}
			} else if !known || enabled.IsBool(true) {
				switches[pair.Key.Text] = plugins.Switch{At: f.At(pair.Key.Span), On: true}
			}
		}
	}
	return switches
}

// activeCopy returns the folder of the version that loads, or "": the one named local, else the highest.
func activeCopy(s *driver.Setup, dir string) string {
	versions := slices.DeleteFunc(s.NamesIn(dir), func(name string) bool {
		return !isWord(name, ".+_-") || !s.View.IsFolder(files.Child(dir, name))
	})
	switch {
	case len(versions) == 0:
		return ""
	case slices.Contains(versions, "local"):
		return files.Child(dir, "local")
	default:
		return files.Child(dir, slices.MaxFunc(versions, compareVersions))
	}
}

// compareVersions compares two versions as text, unless both are semantic versions with all three numbers.
func compareVersions(a, b string) int {
	isSemantic := func(version string) bool {
		return semver.Canonical("v"+version)+semver.Build("v"+version) == "v"+version
	}
	if isSemantic(a) && isSemantic(b) {
		return semver.Compare("v"+a, "v"+b)
	}
	return strings.Compare(a, b)
}

// marketplaceCache returns the folder that has all the copies from the marketplace of a skill's plugin.
// It returns "" for a skill that is in no such copy.
func marketplaceCache(d *driver.Draft) string {
	if dir := files.Parent(files.Parent(d.Source.Plugin)); d.Source.Plugin != "" && files.Parent(dir) == cacheDir(d.Setup) {
		return dir
	}
	return ""
}

// shadowMigrated lets a plugin's own skill replace the one that is made of a command.
func shadowMigrated(drafts []*driver.Draft) {
	isMigrated := func(d *driver.Draft) bool {
		return d.Source.Plugin != "" && (d.Summary.Command || d.Source.Dir == driver.Under(d.Source.Plugin, migratedFolder))
	}
	for _, d := range drafts {
		if !isMigrated(d) {
			continue
		}
		for _, own := range d.SameName(d.ID) {
			if !isMigrated(own) && own.Source.Plugin == d.Source.Plugin {
				precedence.MergeByID([]*driver.Draft{d, own})
			}
		}
	}
}
