package codex

import "skillsp/schema"

var pluginVariables = []schema.Variable{{Name: "${PLUGIN_ROOT}", Meaning: schema.PluginFolder, Help: "The plugin's folder."}}
