module importances

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	golang.org/x/text v0.44.0
	gonum.org/v1/gonum v0.18.0
	pgregory.net/rapid v1.3.0
)
