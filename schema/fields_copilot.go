package schema

var copilotFields = specFields
