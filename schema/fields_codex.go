package schema

var codexFields = specFields
