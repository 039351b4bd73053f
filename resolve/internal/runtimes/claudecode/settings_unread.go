package claudecode

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// noteUnreadKeys notes the keys with which authors try to install a plugin or a skill. Other unknown keys may
// belong to a later version.
func noteUnreadKeys(f settings.File) {
	for _, pair := range f.Root.Entries() {
		var advice message.Message
		switch pair.Key.Text {
		case "plugins", "installedPlugins", "pluginDirs":
			advice = message.New("Offer the plugin in a marketplace, and name it under enabledPlugins.")
		case "marketplaces", "pluginMarketplaces":
			advice = message.New("Use extraKnownMarketplaces.")
		case "skills", "skillDirectories", "skillsPaths":
			advice = message.New("Put the skills into .claude/skills, where they need no setting.")
		case "disabledSkills":
			advice = message.New("Use skillOverrides.")
		default:
			continue
		}
		if len(pair.Value.Elements())+len(pair.Value.Entries()) > 0 || pair.Value.Str() != "" {
			f.AddNote(pair.Key.Span, driver.Note{
				Rule: rule.SettingIgnored, Impact: driver.Alters, Effect: message.New("ignore %s", pair.Key.Text),
				Cause: message.New("its settings have no such key"), Advice: advice,
			})
		}
	}
}
