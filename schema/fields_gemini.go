package schema

var geminiCLIFields = specFields
