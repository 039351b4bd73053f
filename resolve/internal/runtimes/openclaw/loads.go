package openclaw

import (
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

var loads = driver.Loads{
	Plugin:         schema.Roles{schema.Manifest: "openclaw.plugin.json"},
	ManifestKeys:   schema.Roles{schema.Harmless: "id kind configSchema uiHints"},
	SkillKeys:      schema.Roles{schema.Installers: "metadata.openclaw.install metadata.clawdbot.install", schema.CalledTool: "command-tool"},
	PackageModules: "openclaw.extensions",
}
