package openclaw

import (
	"skillsp/resolve/internal/engine"
	"skillsp/schema"
)

var loads = engine.Loads{
	Plugin:       schema.Roles{schema.Manifest: "openclaw.plugin.json"},
	ManifestKeys: schema.Roles{schema.Harmless: "id kind configSchema uiHints"},
	SkillKeys:    schema.Roles{schema.Installers: "metadata.openclaw.install metadata.clawdbot.install", schema.CalledTool: "command-tool"},
}
