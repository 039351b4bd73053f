package schema

var claudeCodeFields = specFields
