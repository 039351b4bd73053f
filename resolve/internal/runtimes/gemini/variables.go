package gemini

import "skillsp/schema"

var extensionVariables = []schema.Variable{{Name: "${extensionPath}", Meaning: schema.PluginFolder, Help: "The extension's folder."}}
